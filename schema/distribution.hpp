#pragma once

#include <bit>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace cisdex {

/// An imported track's scores fall in bins a thousandth of their value wide, by dropping this many
/// bits of a float. A model track has a bin for each code.
inline constexpr int kBinnedBits = 13;
inline float lowest_of_bin(float score) {
  constexpr std::uint32_t kDropped = (1U << kBinnedBits) - 1;
  const auto bits = std::bit_cast<std::uint32_t>(score);
  return std::bit_cast<float>(score < 0 ? bits | kDropped : bits & ~kDropped);
}

/// How many SNVs of a track have each score. Parts add up exactly, in any order.
class Distribution {
 public:
  /// Counts SNVs in the bin whose lowest score is `score`.
  void add(float score, std::uint64_t count);
  /// Widens the range, for scores that are not the lowest of their bins.
  void include(double score);
  Distribution& operator+=(const Distribution& other);

  std::uint64_t count() const;
  double min() const { return min_; }
  double max() const { return max_; }
  double mean() const;
  double deviation() const;
  const std::map<float, std::uint64_t>& bins() const { return bins_; }

  std::string encode() const;
  /// Empty bytes are an empty distribution.
  static Distribution decode(std::string_view bytes);

 private:
  std::map<float, std::uint64_t> bins_;
  bool ranged_ = false;
  double min_ = 0;
  double max_ = 0;
};

/// Turns scores into the percentage of a track's SNVs that score lower.
class Percentiles {
 public:
  /// `by_magnitude` ranks by distance from zero, as for a model track. Otherwise it ranks by
  /// lowest_of_bin().
  Percentiles(const Distribution& distribution, bool by_magnitude);

  float of(float score) const;

 private:
  bool by_magnitude_;
  std::vector<float> bins_;
  std::vector<float> percent_below_;
};

}  // namespace cisdex
