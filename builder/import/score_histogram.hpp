#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <vector>

#include "schema/distribution.hpp"

namespace cisdex {

/// Counts scores of any range by lowest_of_bin(), far faster than a Distribution would.
class ScoreHistogram {
 public:
  void add(double score) {
    min_ = std::min(min_, score);
    max_ = std::max(max_, score);
    constexpr double kLargest = std::numeric_limits<float>::max();
    const auto bits = std::bit_cast<std::uint32_t>(
        static_cast<float>(std::max(-kLargest, std::min(score, kLargest))));
    std::vector<std::uint64_t>& octave = octaves_[bits >> kMantissaBits];
    if (octave.empty()) octave.resize(kBinsPerOctave);
    ++octave[(bits >> kBinnedBits) % kBinsPerOctave];
  }

  void add_to(Distribution& distribution) const {
    if (min_ > max_) return;
    distribution.include(min_);
    distribution.include(max_);
    for (std::uint32_t octave = 0; octave < octaves_.size(); ++octave) {
      for (std::uint32_t bin = 0; bin < octaves_[octave].size(); ++bin) {
        const auto score = std::bit_cast<float>(octave << kMantissaBits | bin << kBinnedBits);
        distribution.add(lowest_of_bin(score), octaves_[octave][bin]);
      }
    }
  }

 private:
  static constexpr int kMantissaBits = 23;
  static constexpr std::uint32_t kBinsPerOctave = 1U << (kMantissaBits - kBinnedBits);

  std::array<std::vector<std::uint64_t>, 512> octaves_;  // by sign and exponent
  double min_ = std::numeric_limits<double>::infinity();
  double max_ = -std::numeric_limits<double>::infinity();
};

}  // namespace cisdex
