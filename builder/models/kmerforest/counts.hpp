#pragma once

// Two layouts of the matrix of windows by features. Trees come out the same from either.

#include <algorithm>
#include <bit>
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
  /// The rows of fewer windows than this stay in the cache.
  static constexpr std::size_t kFewSamples = 1024;

  DenseCounts(const FeatureRows& rows, Feature features);

  Feature features() const { return features_; }
  Level at(Sample sample, Feature feature) const {
    return exact(unpack(&rows_[sample * row_words_], feature), sample, feature);
  }
  void prefetch_row(Sample sample) const { prefetch(&rows_[sample * row_words_], row_words_); }
  void prefetch_column(Feature feature) const {
    prefetch(&columns_[feature * column_words_], column_words_);
  }

  /// Calls `visit(sample, level)` for those of `samples` that have the feature, in order.
  template <typename Visit>
  void for_each_present(std::span<const Sample> samples, Feature feature, Visit visit) const {
    const auto take = [&](Sample one, Level capped) { visit(one, exact(capped, one, feature)); };
    if (samples.size() < kFewSamples) {
      const std::uint64_t* words = &rows_[feature / kPerWord];
      const int shift = static_cast<int>(feature % kPerWord * 2);
      const std::uint64_t mask = std::uint64_t{kCap} << shift;
      gather(
          samples, [&](Sample one) { return words[one * row_words_] & mask; }, shift, take);
    } else {
      const std::uint64_t* words = &columns_[feature * column_words_];
      gather(
          samples, [&](Sample one) { return unpack(words, one); }, 0, take);
    }
  }

 private:
  static constexpr Level kCap = 3;  ///< In the copies, this level or a higher one.
  static constexpr std::size_t kPerWord = 32;

  static void prefetch(const std::uint64_t* words, std::size_t count) {
    for (std::size_t i = 0; i < count; i += 8) __builtin_prefetch(words + i);
  }
  static Level unpack(const std::uint64_t* words, std::size_t i) {
    return (words[i / kPerWord] >> (i % kPerWord * 2)) & kCap;
  }
  Level exact(Level capped, Sample sample, Feature feature) const {
    return capped < kCap ? capped : levels_[feature * samples_ + sample];
  }

  /// Most levels are 0. So 64 of them, which `read` gives `shift` bits up, are first packed into a
  /// word for even places and one for odd ones, with no branch or store to hold up the reads.
  template <typename Read, typename Visit>
  static void gather(std::span<const Sample> samples, Read read, int shift, Visit visit) {
    constexpr std::uint64_t kLowBits = 0x5555555555555555;
    for (std::size_t first = 0; first < samples.size(); first += 64) {
      const Sample* batch = &samples[first];
      const std::size_t size = std::min<std::size_t>(64, samples.size() - first);
      std::uint64_t even = read(batch[size - 1]) * (size % 2);
      std::uint64_t odd = 0;
      for (std::size_t i = size - size % 2; i > 0; i -= 2) {
        even = std::rotl(even, 2) | read(batch[i - 2]);
        odd = std::rotl(odd, 2) | read(batch[i - 1]);
      }
      even = std::rotr(even, shift);
      odd = std::rotr(odd, shift);
      const std::uint64_t low = (even & kLowBits) | (odd & kLowBits) << 1;
      const std::uint64_t high = (even & ~kLowBits) >> 1 | (odd & ~kLowBits);
      for (std::uint64_t marks = low | high; marks != 0; marks &= marks - 1) {
        const int i = std::countr_zero(marks);
        visit(batch[i], (low >> i & 1) + 2 * (high >> i & 1));
      }
    }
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
