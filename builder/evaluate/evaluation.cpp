#include "builder/evaluate/evaluation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace cisdex {

std::string ResultTable::tsv() const {
  std::string text = "#";
  const auto add = [&](const std::vector<std::string>& cells) {
    for (std::string value : cells) {
      std::ranges::replace(value, '\t', ' ');
      text += value + '\t';
    }
    text.back() = '\n';
  };
  add(columns);
  std::ranges::for_each(rows, add);
  return text;
}

std::string cell(double value) { return std::isnan(value) ? "." : fmt::format("{:.4f}", value); }

void Curves::add(const std::string& name, const Ranking& ranking) {
  if (ranking.positives() == 0 || ranking.negatives() == 0) return;
  const std::vector<Ranking::Cut> cuts = ranking.cuts();
  const Ranking::Cut all = cuts.back();
  Series roc{name, {{0, 0}}};
  Series steps{name, {}};
  for (const Ranking::Cut& cut : cuts) {
    const double before = roc.points.back().y;
    const double recall = cut.positives / all.positives;
    roc.points.push_back({cut.negatives / all.negatives, recall});
    if (recall == before) continue;
    steps.points.push_back({before, cut.precision()});
    steps.points.push_back({recall, cut.precision()});
  }
  roc_.series.push_back(std::move(roc));
  precision_.series.push_back(std::move(steps));
  if (precision_.guide.empty()) precision_.guide = {{0, all.precision()}, {1, all.precision()}};
}

}  // namespace cisdex
