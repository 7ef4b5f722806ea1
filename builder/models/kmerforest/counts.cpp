#include "builder/models/kmerforest/counts.hpp"

#include <numeric>

namespace cisdex {

DenseCounts::DenseCounts(const FeatureRows& rows, Feature features)
    : samples_(rows.size()),
      features_(features),
      row_words_(features / kPerWord + 1),
      column_words_(samples_ / kPerWord + 1),
      rows_(samples_ * row_words_),
      columns_(features * column_words_),
      levels_(samples_ * features) {
  const auto pack = [](std::uint64_t* words, std::size_t i, Level level) {
    words[i / kPerWord] |= std::uint64_t{std::min(level, kCap)} << (i % kPerWord * 2);
  };
  for (std::size_t sample = 0; sample < samples_; ++sample) {
    for (const auto [feature, level] : rows[sample]) {
      pack(&rows_[sample * row_words_], feature, level);
      pack(&columns_[feature * column_words_], sample, level);
      levels_[feature * samples_ + sample] = level;
    }
  }
}

SparseCounts::SparseCounts(const FeatureRows& rows, Feature features)
    : starts_(features + 1), filters_(rows.size()) {
  for (const auto& row : rows) {
    for (const FeatureLevel& entry : row) ++starts_[entry.feature];
  }
  // Each start begins at its column's end, and moves back as the column fills.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  entries_.resize(starts_.back());
  for (std::size_t sample = rows.size(); sample-- > 0;) {
    for (const auto [feature, level] : rows[sample]) {
      entries_[--starts_[feature]] = {static_cast<Sample>(sample), level};
      filters_[sample].set(filter_bit(feature));
    }
  }
}

}  // namespace cisdex
