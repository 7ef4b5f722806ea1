#include "cisdex/decimal.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

namespace cisdex {
namespace {

/// The powers of ten that a double holds exactly.
constexpr std::array<double, 23> kPowers = [] {
  std::array<double, 23> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

template <typename Float>
Decimal shortest(Float value) {
  std::array<char, Decimal::kMaxText> text{};
  char* end = std::to_chars(text.begin(), text.end(), value, std::chars_format::scientific).ptr;
  return Decimal::parse({text.data(), end}).value_or(Decimal{});
}

}  // namespace

std::optional<Decimal> Decimal::parse(std::string_view text) {
  const char* at = text.data();
  const char* const end = at + text.size();
  const bool negative = at != end && *at == '-';
  if (negative || (at != end && *at == '+')) ++at;

  Decimal result;
  const auto read_digits = [&] {
    const char* first = at;
    for (; at != end && *at >= '0' && *at <= '9' && result.digits < 100'000'000'000'000'000; ++at) {
      result.digits = result.digits * 10 + (*at - '0');
    }
    return at - first;
  };
  const std::ptrdiff_t whole = read_digits();
  std::ptrdiff_t decimals = 0;
  if (at != end && *at == '.') {
    ++at;
    decimals = read_digits();
  }
  int power = 0;
  if (end - at >= 2 && (*at | 0x20) == 'e') {
    const auto parsed = std::from_chars(at + (at[1] == '+' ? 2 : 1), end, power);
    if (parsed.ec == std::errc{}) at = parsed.ptr;
  }
  if (at != end || whole + decimals == 0 || std::abs(power - decimals) > kMaxExponent) {
    return std::nullopt;
  }
  result.exponent = static_cast<int>(power - decimals);
  if (negative) result.digits = -result.digits;
  return result;
}

Decimal Decimal::of(float value) { return shortest(value); }
Decimal Decimal::of(double value) { return shortest(value); }

double Decimal::value() const {
  const auto mantissa = static_cast<double>(digits);
  if (exponent > -std::ssize(kPowers) && exponent < std::ssize(kPowers) &&
      std::abs(mantissa) < 0x1p53) {
    return exponent < 0 ? mantissa / kPowers[-exponent] : mantissa * kPowers[exponent];
  }
  std::array<char, kMaxText> text{};
  double result = 0;
  if (std::from_chars(text.data(), write(text.data()), result).ec == std::errc{}) return result;
  return exponent < 0 ? 0 : mantissa * 1e308;  // out of a double's range
}

char* Decimal::write(char* out) const {
  if (digits < 0) *out++ = '-';
  std::array<char, 20> buffer;
  const auto magnitude = digits < 0 ? 0 - static_cast<std::uint64_t>(digits) : digits;
  char* const first = buffer.data();
  char* const last = std::to_chars(first, first + buffer.size(), magnitude).ptr;
  const std::int64_t whole = (last - first) + std::int64_t{exponent};  // digits before the point

  if (exponent > 6 || whole < -8) {
    *out++ = *first;
    if (last - first > 1) *out++ = '.';
    out = std::copy(first + 1, last, out);
    *out++ = 'e';
    return std::to_chars(out, out + 5, whole - 1).ptr;
  }
  if (exponent >= 0)
    return std::fill_n(std::copy(first, last, out), digits == 0 ? 0 : exponent, '0');
  out = whole > 0 ? std::copy_n(first, whole, out) : std::fill_n(out, 1, '0');
  *out++ = '.';
  return whole > 0 ? std::copy(first + whole, last, out)
                   : std::copy(first, last, std::fill_n(out, -whole, '0'));
}

std::string Decimal::text() const {
  std::array<char, kMaxText> buffer{};
  return {buffer.data(), write(buffer.data())};
}

}  // namespace cisdex
