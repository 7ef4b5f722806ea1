#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <vector>

#include "schema/blocks/score_block.hpp"
#include "schema/distribution.hpp"

namespace cisdex {

/// Counts scores of any range in bins a thousandth of their value wide: by a float's leading bits.
class ScoreHistogram {
 public:
  void add(const ScoreBlock::Values& values) {
    double min = min_;
    double max = max_;
    values.present.for_each([&](std::size_t slot) {
      const double score = values[slot].value();
      min = std::min(min, score);
      max = std::max(max, score);
      constexpr double kLargest = std::numeric_limits<float>::max();
      const auto bits = std::bit_cast<std::uint32_t>(
          static_cast<float>(std::max(-kLargest, std::min(score, kLargest))));
      std::vector<std::uint64_t>& octave = octaves_[bits >> kMantissaBits];
      if (octave.empty()) octave.resize(kBinsPerOctave);
      ++octave[(bits >> kDroppedBits) % kBinsPerOctave];
    });
    min_ = min;
    max_ = max;
  }

  void add_to(Distribution& distribution) const {
    if (min_ > max_) return;
    distribution.include(min_);
    distribution.include(max_);
    for (std::uint32_t octave = 0; octave < octaves_.size(); ++octave) {
      for (std::uint32_t bin = 0; bin < octaves_[octave].size(); ++bin) {
        std::uint32_t lowest = octave << kMantissaBits | bin << kDroppedBits;
        if (lowest >> 31 != 0) lowest |= (1U << kDroppedBits) - 1;  // the farthest below zero
        distribution.add(std::bit_cast<float>(lowest), octaves_[octave][bin]);
      }
    }
  }

 private:
  static constexpr int kMantissaBits = 23;
  static constexpr int kDroppedBits = 13;
  static constexpr std::uint32_t kBinsPerOctave = 1U << (kMantissaBits - kDroppedBits);

  std::array<std::vector<std::uint64_t>, 512> octaves_;  // by sign and exponent
  double min_ = std::numeric_limits<double>::infinity();
  double max_ = -std::numeric_limits<double>::infinity();
};

}  // namespace cisdex
