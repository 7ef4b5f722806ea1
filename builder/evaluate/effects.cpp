#include "builder/evaluate/effects.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace cisdex {
namespace {

/// Each is a score and the effect that was measured.
using Pairs = std::vector<Pair>;

bool is_incomplete(const Pair& pair) { return std::isnan(pair.x) || std::isnan(pair.y); }

double top_tenth(const Pairs& pairs) {
  std::vector<double> sizes;
  for (const Pair& pair : pairs) {
    if (pair.x != 0) sizes.push_back(std::abs(pair.x));
  }
  std::ranges::sort(sizes, std::greater());
  return sizes.empty() ? HUGE_VAL : sizes[std::min((pairs.size() - 1) / 10, sizes.size() - 1)];
}

class EffectAnalysis {
 public:
  EffectAnalysis(std::span<const double> effects, const EffectOptions& options)
      : effects_(effects), options_(options) {}

  void add(const ScoreColumn& column) {
    Pairs all;
    for (std::size_t row = 0; row < effects_.size(); ++row) {
      all.push_back({column.values[row], effects_[row]});
    }
    const std::size_t missing = std::erase_if(all, is_incomplete);
    const double least = options_.large ? *options_.large : top_tenth(all);
    Series large{fmt::format("|score| >= {:.4g}", least), {}};
    Series small{"the rest", {}};
    for (const Pair& pair : all) (std::abs(pair.x) >= least ? large : small).points.push_back(pair);
    add_row(column.name, "all", all, missing, {});
    add_row(column.name, "large", large.points, 0, {});
    plots_.push_back({column.name, "Score", "Measured effect", false, {small, large}});
    add_motifs(column);
  }

  Evaluation result() const { return {"Measured allelic effects", {table_}, plots_}; }

 private:
  void add_motifs(const ScoreColumn& column) {
    Series compared;
    for (const auto& [motif, scores] : column.motifs) {
      Pairs whole;
      Pairs alone;
      for (const MotifScore& score : scores) {
        const Pair pair{column.values[score.row], effects_[score.row]};
        if (is_incomplete(pair)) continue;
        whole.push_back(pair);
        alone.push_back({score.change, pair.y});
      }
      if (std::ssize(whole) < options_.min_variants) continue;
      add_row(column.name, motif, whole, scores.size() - whole.size(), alone);
      compared.points.push_back({pearson(alone), pearson(whole)});
    }
    std::erase_if(compared.points, is_incomplete);
    if (compared.points.empty()) return;
    plots_.push_back({column.name + ", a point per motif",
                      "Pearson's r of the motif alone",
                      "Pearson's r of the score",
                      false,
                      {compared},
                      {{-1, -1}, {1, 1}}});
  }

  void add_row(const std::string& name, const std::string& subset, const Pairs& pairs,
               std::size_t missing, const Pairs& alone) {
    const std::vector<Bounds> bounds = options_.bootstrap(1, [&](Random& random) {
      Pairs drawn(pairs.size());
      for (Pair& pair : drawn) pair = pairs[random.below(pairs.size())];
      return std::vector{pearson(drawn)};
    });
    table_.rows.push_back({name, subset, std::to_string(pairs.size()), std::to_string(missing),
                           cell(pearson(pairs)), cell(bounds[0].low), cell(bounds[0].high),
                           cell(spearman(pairs)), cell(agreement(pairs)), cell(pearson(alone)),
                           cell(agreement(alone))});
  }

  std::span<const double> effects_;
  const EffectOptions& options_;
  ResultTable table_{
      "Correlation of each score with the measured effect, with the 95% bootstrap interval of "
      "Pearson's r. Agreement is the share of variants where the two have the same sign, leaving "
      "out zeros. A motif's row covers the variants that disturb it, and its last two columns "
      "measure that motif's own change in binding.",
      {"score", "subset", "variants", "missing", "pearson", "pearson_low", "pearson_high",
       "spearman", "agreement", "motif_pearson", "motif_agreement"}};
  std::vector<Plot> plots_;
};

}  // namespace

Evaluation evaluate_effects(std::span<const double> effects, const ScoreColumns& columns,
                            const EffectOptions& options) {
  EffectAnalysis analysis(effects, options);
  for (const ScoreColumn& column : columns) analysis.add(column);
  return analysis.result();
}

}  // namespace cisdex
