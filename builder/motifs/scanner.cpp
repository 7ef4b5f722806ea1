#include "builder/motifs/scanner.hpp"

#include <cmath>
#include <numeric>

#include "cisdex/error.hpp"
#include "schema/limits.hpp"

namespace cisdex {
namespace {

using scan::kLanes;
using scan::kStep;
using scan::kTriplets;

// A triplet with N scores kLowest, and the other columns cannot lift that above kAbsent.
constexpr std::int16_t kLowest = std::numeric_limits<std::int16_t>::min();
constexpr std::int16_t kAbsent = kLowest / 2 - 1;
constexpr float kMaxScore = 100;
constexpr float kMinWeight = -20;
/// Positions scanned by one group before the next; their hits stay in the cache.
constexpr std::size_t kTile = 4096;

std::int16_t steps_of(float score) {
  return static_cast<std::int16_t>(std::clamp(score * kMotifSteps, -32768.0F, 32767.0F));
}

void check(const Columns& weights) {
  float most = 0;
  for (const auto& column : weights) most += std::max(0.0F, std::ranges::max(column));
  if (weights.empty() || weights.size() > kMaxMotifLength || most > kMaxScore) {
    throw InputError("a motif's length or weights are out of range");
  }
}

Columns reverse_complement(Columns weights) {
  std::ranges::reverse(weights);
  for (auto& column : weights) std::ranges::reverse(column);
  return weights;
}

Columns gains_of(Columns weights) {
  for (auto& column : weights) {
    const float best = std::ranges::max(column);
    for (float& weight : column) weight = best - weight;
  }
  return weights;
}

/// The code at each position, and as many past the end as the kernels read.
std::vector<std::uint8_t> triplets_of(std::span<const Base> bases) {
  std::vector<std::uint8_t> codes(bases.size() + kMaxMotifLength + 2 * kStep, kN);
  std::ranges::copy(bases, codes.begin());
  std::uint8_t* code = codes.data();
  for (std::size_t i = 0, size = codes.size() - 2; i < size; ++i) {
    code[i] = static_cast<std::uint8_t>(25 * code[i] + 5 * code[i + 1] + code[i + 2]);
  }
  return codes;
}

/// A stable counting sort.
std::vector<MotifSite> by_motif(const std::vector<MotifSite>& sites, std::size_t motifs) {
  std::vector<std::uint32_t> next(motifs + 1);
  for (const MotifSite& site : sites) ++next[site.motif + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<MotifSite> sorted(sites.size());
  for (const MotifSite& site : sites) sorted[next[site.motif]++] = site;
  return sorted;
}

}  // namespace

Columns rounded(Columns weights) {
  for (auto& column : weights) {
    for (float& weight : column) {
      weight = std::round(std::fmax(weight, kMinWeight) * kMotifSteps) / kMotifSteps;
    }
  }
  return weights;
}

MotifScanner::MotifScanner(std::span<const Columns> weights, std::span<const float> thresholds)
    : thresholds_(thresholds.begin(), thresholds.end()), lanes_(2 * weights.size()) {
  thresholds_.resize(weights.size(), std::numeric_limits<float>::infinity());
  for (float& threshold : thresholds_) {
    threshold = std::ceil(std::fmax(threshold * kMotifSteps, kAbsent + 1.0F)) / kMotifSteps;
  }
  for (const Columns& matrix : weights) {
    const Columns forward = rounded(matrix);
    check(forward);
    for (const Columns& side : {forward, reverse_complement(forward)}) {
      strands_.push_back({side, gains_of(side)});
    }
    longest_ = std::max(longest_, std::ssize(matrix));
  }
  std::iota(lanes_.begin(), lanes_.end(), 0);
  std::ranges::stable_sort(lanes_, {}, [&](std::uint32_t lane) { return length(lane / 2); });
  for (std::size_t first = 0; first < lanes_.size(); first += kLanes) {
    add_group(std::span(lanes_).subspan(first, std::min(kLanes, lanes_.size() - first)));
  }
}

void MotifScanner::add_group(std::span<const std::uint32_t> lanes) {
  scan::Group& group = groups_.emplace_back();
  group.steps = (strands_[lanes.back()].weights.size() + kStep - 1) / kStep;
  group.scores.resize(group.steps * kTriplets);
  group.gains.resize(group.steps * kTriplets);
  group.floors.fill(std::numeric_limits<std::int16_t>::max());
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
    const Strand& matrix = strands_[lanes[lane]];
    group.lengths[lane] = static_cast<std::int16_t>(matrix.weights.size());
    group.floors[lane] = steps_of(thresholds_[lanes[lane] / 2] - 1 / kMotifSteps);
    for (std::size_t row = 0; row < group.scores.size(); ++row) {
      const std::size_t first = row / kTriplets * kStep;
      const std::array bases = {row / 25 % 5, row / 5 % 5, row % 5};
      float score = 0;
      float gain = 0;
      for (std::size_t i = 0; i < kStep && first + i < matrix.weights.size(); ++i) {
        score += bases[i] == kN ? kNoSite : matrix.weights[first + i][bases[i]];
        if (bases[i] != kN) gain = std::max(gain, matrix.gains[first + i][bases[i]]);
      }
      group.scores[row][lane] = steps_of(score);
      group.gains[row][lane] = steps_of(gain);
    }
  }
}

float MotifScanner::score(std::size_t motif, bool reverse, const Base* first) const {
  float sum = 0;
  for (const auto& column : weights(motif, reverse)) {
    if (*first == kN) return kNoSite;
    sum += column[*first++];
  }
  return sum;
}

std::vector<float> MotifScanner::best_scores(std::span<const Base> bases) const {
  return best_scores(bases, {0, std::ssize(bases)});
}

std::vector<float> MotifScanner::best_scores(std::span<const Base> bases, Interval focus) const {
  const std::vector<std::uint8_t> triplets = triplets_of(bases);
  std::vector<float> best(size());
  for (std::size_t first = 0; first < lanes_.size(); first += kLanes) {
    const scan::Row row = scan::best_scores(groups_[first / kLanes], triplets.data(), focus);
    // A motif's two strands are neighbours.
    for (std::size_t lane = 0; lane < kLanes && first + lane < lanes_.size(); lane += 2) {
      const std::int16_t score = std::max(row[lane], row[lane + 1]);
      best[lanes_[first + lane] / 2] =
          score > kAbsent ? static_cast<float>(score) / kMotifSteps : kNoSite;
    }
  }
  return best;
}

std::vector<MotifSite> MotifScanner::find(std::span<const Base> bases, bool near) const {
  const std::vector<std::uint8_t> triplets = triplets_of(bases);
  thread_local std::vector<scan::Hit> hits(kTile);
  std::vector<MotifSite> found;
  found.reserve(near ? bases.size() * size() / 128 : 0);
  for (std::size_t begin = 0; begin < bases.size(); begin += kTile) {
    const std::span<scan::Hit> tile(hits.data(), std::min(kTile, bases.size() - begin));
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      const std::size_t count = scan::find_hits(groups_[group], &triplets[begin], near, tile);
      for (const scan::Hit& hit : tile.first(count)) {
        for (std::uint32_t lanes = hit.lanes; lanes != 0; lanes &= lanes - 1) {
          const int lane = std::countr_zero(lanes);
          const std::uint32_t index = lanes_[group * kLanes + lane];
          if (hit.scores[lane] <= kAbsent) continue;
          MotifSite& site = found.emplace_back();
          site.begin = static_cast<std::uint32_t>(begin + hit.position);
          site.motif = static_cast<std::uint16_t>(index / 2);
          site.reverse = index % 2 == 1;
          site.score = static_cast<float>(hit.scores[lane]) / kMotifSteps;
        }
      }
    }
  }
  return by_motif(found, size());
}

}  // namespace cisdex
