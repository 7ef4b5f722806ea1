#include "builder/evaluate/labelled.hpp"

#include <cmath>

namespace cisdex {
namespace {

std::vector<double> measures_of(const Ranking& ranking) {
  const Accuracy accuracy = ranking.accuracy();
  return {accuracy.auroc, accuracy.auprc, accuracy.precision};
}

}  // namespace

Evaluation evaluate_labelled(std::span<const std::optional<bool>> labels,
                             const ScoreColumns& columns, const Bootstrap& bootstrap) {
  ResultTable table{
      "auPRC is average precision, and P10 is precision at 10% recall; both depend on how many "
      "negatives there are per positive. Low and high bound the 95% bootstrap interval. Missing "
      "rows have no label or no score. Dashed lines show chance.",
      {"score", "positives", "negatives", "missing", "auROC", "auROC_low", "auROC_high", "auPRC",
       "auPRC_low", "auPRC_high", "P10", "P10_low", "P10_high"}};
  Curves curves;
  for (const ScoreColumn& column : columns) {
    std::vector<Labelled> items;
    for (std::size_t row = 0; row < labels.size(); ++row) {
      if (labels[row] && !std::isnan(column.values[row])) {
        items.push_back({column.values[row], *labels[row]});
      }
    }
    const Ranking ranking(items);
    const std::vector<double> values = measures_of(ranking);
    const std::vector<Bounds> bounds = bootstrap(
        values.size(), [&](Random& random) { return measures_of(ranking.resampled(random)); });
    std::vector cells = {column.name, std::to_string(ranking.positives()),
                         std::to_string(ranking.negatives()),
                         std::to_string(labels.size() - items.size())};
    for (std::size_t i = 0; i < values.size(); ++i) {
      cells.insert(cells.end(), {cell(values[i]), cell(bounds[i].low), cell(bounds[i].high)});
    }
    table.rows.push_back(std::move(cells));
    curves.add(column.name, ranking);
  }
  return {"Labelled variants", {table}, curves.plots()};
}

}  // namespace cisdex
