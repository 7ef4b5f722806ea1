#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace cisdex {

/// The exact number `digits` x 10^`exponent`. Stored numbers have this form, so they print with
/// just the digits that were stored. A plain value.
struct Decimal {
  std::int64_t digits = 0;
  int exponent = 0;

  /// The most characters that write() produces.
  static constexpr int kMaxText = 32;
  static constexpr int kMaxExponent = 400;

  /// Reads `-0.120` or `1.5e-10`, keeping trailing zeros. Gives nullopt for other text, and for
  /// more than 18 significant digits.
  static std::optional<Decimal> parse(std::string_view text);
  /// The shortest decimal that reads back as the finite `value`.
  static Decimal of(float value);
  static Decimal of(double value);

  double value() const;
  /// Returns the end of what it wrote.
  char* write(char* out) const;
  std::string text() const;

  friend bool operator==(const Decimal&, const Decimal&) = default;
};

}  // namespace cisdex
