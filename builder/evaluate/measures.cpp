#include "builder/evaluate/measures.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cisdex {
namespace {

std::vector<double> column_of(std::span<const Pair> pairs, double Pair::*member) {
  std::vector<double> values(pairs.size());
  std::ranges::transform(pairs, values.begin(), member);
  return values;
}

double quantile(std::span<const double> sorted, double share) {
  if (sorted.empty()) return NAN;
  const double at = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(at);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                   at - std::floor(at));
}

}  // namespace

Ranking::Ranking(std::vector<Labelled> items) {
  std::ranges::sort(items, std::greater(), &Labelled::score);
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i == 0 || items[i].score != items[i - 1].score) ++distinct_;
    (items[i].positive ? positive_ranks_ : negative_ranks_).push_back(distinct_ - 1);
  }
}

std::vector<Ranking::Cut> Ranking::cuts() const {
  std::vector<Cut> cuts(distinct_);
  for (const std::uint32_t rank : positive_ranks_) ++cuts[rank].positives;
  for (const std::uint32_t rank : negative_ranks_) ++cuts[rank].negatives;
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    cuts[i].positives += cuts[i - 1].positives;
    cuts[i].negatives += cuts[i - 1].negatives;
  }
  return cuts;
}

Accuracy Ranking::accuracy() const {
  if (positives() == 0 || negatives() == 0) return {NAN, NAN, NAN};
  const Cut all{static_cast<double>(positives()), static_cast<double>(negatives())};
  Accuracy sums;
  Cut last;
  for (const Cut& cut : cuts()) {
    sums.auroc += (cut.negatives - last.negatives) * (cut.positives + last.positives) / 2;
    if (cut.positives > last.positives) {
      sums.auprc += (cut.positives - last.positives) * cut.precision();
      if (10 * last.positives < all.positives) sums.precision = cut.precision();
    }
    last = cut;
  }
  return {sums.auroc / all.positives / all.negatives, sums.auprc / all.positives, sums.precision};
}

Ranking Ranking::resampled(Random& random) const {
  Ranking drawn = *this;
  for (auto& rank : drawn.positive_ranks_) rank = positive_ranks_[random.below(positives())];
  for (auto& rank : drawn.negative_ranks_) rank = negative_ranks_[random.below(negatives())];
  return drawn;
}

double pearson(std::span<const Pair> pairs) {
  // Measuring from the first pair makes a constant column exactly 0, and the result NaN.
  Pair centre;
  for (const Pair& pair : pairs) {
    centre.x += (pair.x - pairs[0].x) / static_cast<double>(pairs.size());
    centre.y += (pair.y - pairs[0].y) / static_cast<double>(pairs.size());
  }
  double product = 0;
  Pair squares;
  for (const Pair& pair : pairs) {
    const Pair off{pair.x - pairs[0].x - centre.x, pair.y - pairs[0].y - centre.y};
    product += off.x * off.y;
    squares.x += off.x * off.x;
    squares.y += off.y * off.y;
  }
  return product / std::sqrt(squares.x) / std::sqrt(squares.y);
}

double spearman(std::span<const Pair> pairs) {
  const std::vector<double> x = ranks_of(column_of(pairs, &Pair::x));
  const std::vector<double> y = ranks_of(column_of(pairs, &Pair::y));
  std::vector<Pair> ranks;
  for (std::size_t i = 0; i < pairs.size(); ++i) ranks.push_back({x[i], y[i]});
  return pearson(ranks);
}

double agreement(std::span<const Pair> pairs) {
  std::vector<double> agrees;
  for (const Pair& pair : pairs) {
    if (pair.x != 0 && pair.y != 0) agrees.push_back((pair.x > 0) == (pair.y > 0) ? 1 : 0);
  }
  return mean(agrees);
}

std::vector<double> ranks_of(std::span<const double> values) {
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  std::vector<double> ranks;
  for (const double value : values) {
    const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), value);
    ranks.push_back(static_cast<double>((first - sorted.begin()) + (last - sorted.begin()) + 1) /
                    2);
  }
  return ranks;
}

double mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double standard_error(std::span<const double> values) {
  const double centre = mean(values);
  const auto count = static_cast<double>(values.size());
  double squares = 0;
  for (const double value : values) squares += (value - centre) * (value - centre);
  return std::sqrt(squares / (count - 1) / count);
}

std::vector<Bounds> Bootstrap::operator()(
    std::size_t count, const std::function<std::vector<double>(Random&)>& measure) const {
  std::vector<std::vector<double>> results(rounds);
  tbb::parallel_for(0, rounds, [&](int round) {
    Random random(seed, round);
    results[round] = measure(random);
  });
  std::vector<Bounds> bounds;
  for (std::size_t i = 0; i < count; ++i) {
    std::vector<double> values;
    for (const auto& result : results) {
      if (!std::isnan(result[i])) values.push_back(result[i]);
    }
    std::ranges::sort(values);
    bounds.push_back({quantile(values, 0.025), quantile(values, 0.975)});
  }
  return bounds;
}

}  // namespace cisdex
