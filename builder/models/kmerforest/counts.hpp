#pragma once

// Two layouts of the matrix of windows by features. Trees come out the same from either.

#include <algorithm>
#include <bitset>
#include <span>
#include <vector>

#include "builder/models/kmerforest/features.hpp"

namespace cisdex {

/// A window's place in a matrix.
using Sample = std::uint16_t;
inline constexpr std::size_t kMaxSamples = std::size_t{1} << 16;

/// What KmerFeatures::count gave for each of at most kMaxSamples windows.
using FeatureRows = std::vector<std::vector<FeatureLevel>>;

/// Every level, held twice: large nodes read by feature, and small ones and routing by window.
class DenseCounts {
 public:
  DenseCounts(const FeatureRows& rows, Feature features);

  Feature features() const { return features_; }
  Level at(Sample sample, Feature feature) const { return row(sample)[feature]; }
  const Level* row(Sample sample) const { return &rows_[std::size_t{sample} * features_]; }
  const Level* column(Feature feature) const { return &columns_[feature * samples_]; }

 private:
  std::size_t samples_;
  Feature features_;
  std::vector<Level> rows_;
  std::vector<Level> columns_;
};

/// Only the levels above 0, for large k.
class SparseCounts {
 public:
  struct Entry {
    Sample sample = 0;
    Level level = 0;
  };

  SparseCounts(const FeatureRows& rows, Feature features);

  Feature features() const { return static_cast<Feature>(starts_.size() - 1); }
  Level at(Sample sample, Feature feature) const {
    if (!filters_[sample][filter_bit(feature)]) return 0;
    const std::span<const Entry> entries = column(feature);
    const auto found = std::ranges::lower_bound(entries, sample, {}, &Entry::sample);
    return found != entries.end() && found->sample == sample ? found->level : 0;
  }
  /// By sample.
  std::span<const Entry> column(Feature feature) const {
    return {entries_.data() + starts_[feature], entries_.data() + starts_[feature + 1]};
  }

 private:
  static constexpr int kFilterBits = 13;
  static std::size_t filter_bit(Feature feature) {
    return (feature * 0x9e3779b1U) >> (32 - kFilterBits);
  }

  std::vector<std::size_t> starts_;
  std::vector<Entry> entries_;
  /// A hashed set of each window's features, which answers most reads without a search.
  std::vector<std::bitset<std::size_t{1} << kFilterBits>> filters_;
};

}  // namespace cisdex
