#pragma once

// Two layouts of the matrix of windows by features. Trees come out the same from either.

#include <algorithm>
#include <bitset>
#include <span>
#include <vector>

#include "builder/models/kmer_table/huge_pages.hpp"
#include "builder/models/kmerforest/features.hpp"

namespace cisdex {

/// A window's place in a matrix.
using Sample = std::uint16_t;
inline constexpr std::size_t kMaxSamples = std::size_t{1} << 16;

/// What KmerFeatures::count gave for each of at most kMaxSamples windows.
using FeatureRows = std::vector<std::vector<FeatureLevel>>;

/// Every level. Training waits on memory more than on anything else, so most reads go to copies at
/// two bits a level: one by feature for large nodes, and one by window for small ones and routing.
class DenseCounts {
 public:
  DenseCounts(const FeatureRows& rows, Feature features);

  Feature features() const { return features_; }
  Level at(Sample sample, Feature feature) const {
    return exact(capped_in_row(sample, feature), sample, feature);
  }
  void prefetch_row(Sample sample) const { prefetch(&rows_[sample * row_words_], row_words_); }
  void prefetch_column(Feature feature) const {
    prefetch(&columns_[feature * column_words_], column_words_);
  }

  /// These two give the level, or kCap if that is lower.
  Level capped_in_row(Sample sample, Feature feature) const {
    return unpack(&rows_[sample * row_words_], feature);
  }
  Level capped_in_column(Sample sample, Feature feature) const {
    return unpack(&columns_[feature * column_words_], sample);
  }
  Level exact(Level capped, Sample sample, Feature feature) const {
    return capped < kCap ? capped : levels_[feature * samples_ + sample];
  }

 private:
  static constexpr Level kCap = 3;
  static constexpr std::size_t kPerWord = 32;
  static void prefetch(const std::uint64_t* words, std::size_t count) {
    for (std::size_t i = 0; i < count; i += 8) __builtin_prefetch(words + i);
  }
  static Level unpack(const std::uint64_t* words, std::size_t i) {
    return (words[i / kPerWord] >> (i % kPerWord * 2)) & kCap;
  }

  std::size_t samples_;
  Feature features_;
  std::size_t row_words_;
  std::size_t column_words_;
  HugeArray<std::uint64_t> rows_;
  HugeArray<std::uint64_t> columns_;
  HugeArray<Level> levels_;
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
  void prefetch_row(Sample sample) const { __builtin_prefetch(&filters_[sample]); }
  void prefetch_column(Feature feature) const { __builtin_prefetch(column(feature).data()); }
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
