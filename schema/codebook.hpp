#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cisdex/decimal.hpp"

namespace cisdex {

/// The values that a model track can hold: short decimals that are `step` apart near zero and under
/// 2% apart beyond. Code 0 is zero, and negative codes mirror positive ones. Immutable.
class Codebook {
 public:
  /// `step` has one digit. Throws CorruptError otherwise.
  explicit Codebook(Decimal step);

  /// The coarsest step whose error is within 0.5% of `deviation`.
  static Decimal step_for(double deviation);

  /// Enough for any finite float.
  std::int32_t max_code() const { return static_cast<std::int32_t>(levels_.size()) - 1; }
  /// These throw CorruptError for a code past max_code().
  Decimal decimal(std::int64_t code) const;
  float value(std::int64_t code) const;

  /// The code of the nearest value. Throws Error unless `score` is finite.
  std::int32_t encode(float score) const;

 private:
  friend class Quantizer;

  /// The same, for a magnitude counted in halves of the step's last digit.
  std::int32_t code_of_halves(float halves) const;

  float halves_per_unit_ = 0;
  std::vector<Decimal> levels_;
  std::vector<float> values_;
  std::vector<double> midpoints_;  // between neighbouring levels, in halves
};

/// Codebook::encode for long arrays, through a table.
class Quantizer {
 public:
  explicit Quantizer(Decimal step);

  const Codebook& codebook() const { return codebook_; }
  void encode(std::span<const float> scores, std::int32_t* codes) const;

 private:
  Codebook codebook_;
  std::vector<std::int16_t> table_;
};

}  // namespace cisdex
