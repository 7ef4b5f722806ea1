#include "schema/distribution.hpp"

#include <algorithm>
#include <cmath>

#include "schema/bytes.hpp"

namespace cisdex {

void Distribution::add(float score, std::uint64_t count) {
  if (count > 0) bins_[score] += count;
}

void Distribution::include(double score) {
  min_ = ranged_ ? std::min(min_, score) : score;
  max_ = ranged_ ? std::max(max_, score) : score;
  ranged_ = true;
}

Distribution& Distribution::operator+=(const Distribution& other) {
  for (const auto& [score, count] : other.bins_) add(score, count);
  if (other.ranged_) {
    include(other.min_);
    include(other.max_);
  }
  return *this;
}

std::uint64_t Distribution::count() const {
  std::uint64_t total = 0;
  for (const auto& bin : bins_) total += bin.second;
  return total;
}

double Distribution::mean() const {
  double sum = 0;
  for (const auto& [score, count] : bins_) sum += score * static_cast<double>(count);
  return bins_.empty() ? 0 : sum / static_cast<double>(count());
}

double Distribution::deviation() const {
  const double centre = mean();
  double sum = 0;
  for (const auto& [score, count] : bins_) {
    sum += (score - centre) * (score - centre) * static_cast<double>(count);
  }
  return bins_.empty() ? 0 : std::sqrt(sum / static_cast<double>(count()));
}

std::string Distribution::encode() const {
  std::string bytes;
  if (!ranged_) return bytes;
  ByteWriter out(bytes);
  out.fixed(min_);
  out.fixed(max_);
  for (const auto& [score, count] : bins_) {
    out.fixed(score);
    out.varint(count);
  }
  return bytes;
}

Distribution Distribution::decode(std::string_view bytes) {
  Distribution distribution;
  if (bytes.empty()) return distribution;
  ByteReader in(bytes);
  distribution.include(in.fixed<double>());
  distribution.include(in.fixed<double>());
  for (std::uint64_t total = 0; !in.empty();) {
    const auto score = in.fixed<float>();
    const std::uint64_t count = in.varint();
    ByteReader::require(std::isfinite(score) && total + count > total);
    total += count;
    distribution.bins_.emplace_hint(distribution.bins_.end(), score, count);
  }
  return distribution;
}

Percentiles::Percentiles(const Distribution& distribution, bool by_magnitude)
    : by_magnitude_(by_magnitude) {
  std::map<float, std::uint64_t> ranked;
  for (const auto& [score, count] : distribution.bins()) {
    ranked[by_magnitude ? std::abs(score) : score] += count;
  }
  const auto total = static_cast<double>(distribution.count());
  double below = 0;
  for (const auto& [score, count] : ranked) {
    bins_.push_back(score);
    percent_below_.push_back(static_cast<float>(100 * below / total));
    below += static_cast<double>(count);
  }
  percent_below_.push_back(ranked.empty() ? NAN : 100);  // for a score over every bin
}

float Percentiles::of(float score) const {
  const float key = by_magnitude_ ? std::abs(score) : lowest_of_bin(score);
  return percent_below_[std::ranges::lower_bound(bins_, key) - bins_.begin()];
}

}  // namespace cisdex
