#include "builder/cobind/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cisdex {
namespace {

/// Appends the weights of the tables with a larger `a` and the same margins, relative to `table`'s.
void walk_up(Fourfold table, std::vector<double>& weights) {
  for (double weight = 1; table.b > 0 && table.c > 0 && weight > 1e-300; --table.b, --table.c) {
    weight *= static_cast<double>(table.b) * static_cast<double>(table.c) /
              (static_cast<double>(++table.a) * static_cast<double>(++table.d));
    weights.push_back(weight);
  }
}

}  // namespace

// Boost's hypergeometric distribution factorises each probability, which is too slow for 100,000
// tests. Neighbouring tables differ by a simple ratio, so this walks out from the likeliest.
double fisher_exact(const Fourfold& table) {
  const auto [a, b, c, d] = table;
  const std::int64_t shift = (a + b + 1) * (a + c + 1) / (a + b + c + d + 2) - a;
  std::vector<double> above = {1};
  std::vector<double> below;
  walk_up({a + shift, b - shift, c - shift, d + shift}, above);
  walk_up({b - shift, a + shift, d + shift, c - shift}, below);
  const std::vector<double>& side = shift > 0 ? below : above;
  const std::int64_t distance = shift > 0 ? shift - 1 : -shift;
  if (distance >= std::ssize(side)) return 0;

  // The tolerance keeps rounding from breaking ties.
  const double observed = side[distance] * (1 + 1e-7);
  double total = 0;
  double tail = 0;
  for (const auto* weights : {&above, &below}) {
    for (const double weight : *weights) {
      total += weight;
      if (weight <= observed) tail += weight;
    }
  }
  return tail / total;
}

double log10_odds_ratio(const Fourfold& table) {
  const auto [a, b, c, d] = table;
  if (std::min({a + b, c + d, a + c, b + d}) == 0) return NAN;
  const auto cell = [](std::int64_t count) { return static_cast<double>(count) + 0.5; };
  return std::log10(cell(a) * cell(d) / (cell(b) * cell(c)));
}

std::vector<double> benjamini_hochberg(std::span<const double> p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return p_values[i]; });
  std::vector<double> q_values(order.size());
  double lowest = 1;
  for (std::size_t rank = order.size(); rank > 0; --rank) {
    const std::size_t i = order[rank - 1];
    lowest = std::min(lowest,
                      p_values[i] * static_cast<double>(order.size()) / static_cast<double>(rank));
    q_values[i] = lowest;
  }
  return q_values;
}

}  // namespace cisdex
