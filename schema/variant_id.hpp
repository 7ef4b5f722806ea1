#pragma once

#include <optional>
#include <string_view>

namespace cisdex {

/// The parts of an identifier such as `20:1000226:A:T`, `1:55326_T_C` or `chr20_1000226_A_T_b38`,
/// as views into it.
struct VariantId {
  std::string_view contig;  ///< May hold separators itself.
  std::string_view position;
  std::string_view ref;
  std::string_view alt;       ///< May list several, or be symbolic.
  std::string_view assembly;  ///< GTEx's `b37` or `b38`, or empty.
  std::string_view extra;     ///< Any other fields that follow.

  /// nullopt for text of another shape.
  static std::optional<VariantId> split(std::string_view text);
};

}  // namespace cisdex
