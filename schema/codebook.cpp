#include "schema/codebook.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "schema/bytes.hpp"

namespace cisdex {
namespace {

constexpr int kMinExponent = -30;
constexpr int kMaxExponent = 30;
constexpr std::int32_t kTableReach = 1 << 16;

Decimal without_trailing_zeros(Decimal number) {
  for (; number.digits != 0 && number.digits % 10 == 0; number.digits /= 10) ++number.exponent;
  return number;
}

}  // namespace

Codebook::Codebook(Decimal step) : levels_(1), values_(1) {
  ByteReader::require(step.digits >= 1 && step.digits <= 9 && step.exponent >= kMinExponent &&
                      step.exponent <= kMaxExponent);
  halves_per_unit_ = static_cast<float>(Decimal{2, -step.exponent}.value());
  constexpr double kLargest = std::numeric_limits<float>::max();
  const double unit = Decimal{1, step.exponent}.value();
  Decimal level{0, step.exponent};
  double scale = 1;  // of the level's last digit, in units
  for (double previous = 0; previous * unit < kLargest;) {
    level.digits += std::max(scale == 1 ? step.digits : 1, level.digits * 195 / 10'000);
    if (level.digits >= 1000) {
      level = {level.digits / 10, level.exponent + 1};
      scale *= 10;
    }
    const double units = static_cast<double>(level.digits) * scale;
    levels_.push_back(without_trailing_zeros(level));
    values_.push_back(static_cast<float>(std::min(units * unit, kLargest)));
    midpoints_.push_back(previous + units);
    previous = units;
  }
}

Decimal Codebook::step_for(double deviation) {
  const double step = std::clamp(deviation / 100, 1e-29, 1e29);
  const int exponent = static_cast<int>(std::floor(std::log10(step)));
  const auto digit = static_cast<std::int64_t>(step / Decimal{1, exponent}.value());
  return {std::clamp<std::int64_t>(digit, 1, 9), exponent};
}

Decimal Codebook::decimal(std::int64_t code) const {
  ByteReader::require(code >= -max_code() && code <= max_code());
  const Decimal level = levels_[std::abs(code)];
  return {code < 0 ? -level.digits : level.digits, level.exponent};
}

float Codebook::value(std::int64_t code) const {
  ByteReader::require(code >= -max_code() && code <= max_code());
  return code < 0 ? -values_[-code] : values_[code];
}

std::int32_t Codebook::code_of_halves(float halves) const {
  if (!std::isfinite(halves)) throw Error("a model gave a score that is not a finite number");
  return static_cast<std::int32_t>(std::ranges::upper_bound(midpoints_, double{halves}) -
                                   midpoints_.begin());
}

std::int32_t Codebook::encode(float score) const {
  const std::int32_t code = code_of_halves(std::abs(score) * halves_per_unit_);
  return score < 0 ? -code : code;
}

// Midpoints are whole numbers of halves, so dropping a score's fraction of one changes nothing.
Quantizer::Quantizer(Decimal step) : codebook_(step), table_(2 * kTableReach + 1) {
  std::int16_t code = 0;
  for (std::int32_t halves = 0; halves <= kTableReach; ++halves) {
    if (codebook_.midpoints_[code] <= halves) ++code;
    table_[kTableReach + halves] = code;
    table_[kTableReach - halves] = static_cast<std::int16_t>(-code);
  }
}

void Quantizer::encode(std::span<const float> scores, std::int32_t* codes) const {
  const std::int16_t* table = table_.data() + kTableReach;
  const float scale = codebook_.halves_per_unit_;
  for (const float score : scores) {
    const float halves = score * scale;
    *codes++ = std::abs(halves) < kTableReach ? table[static_cast<std::int32_t>(halves)]
                                              : codebook_.encode(score);
  }
}

}  // namespace cisdex
