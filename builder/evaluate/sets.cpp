#include "builder/evaluate/sets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <unordered_map>

namespace cisdex {
namespace {

using Rows = std::vector<std::size_t>;

/// Each set's rows, in order of first appearance.
std::vector<Rows> group(std::span<const SetMember> members) {
  std::unordered_map<std::string_view, std::size_t> index;
  std::vector<Rows> sets;
  for (std::size_t row = 0; row < members.size(); ++row) {
    if (members[row].set.empty()) continue;
    const auto [found, added] = index.emplace(members[row].set, sets.size());
    if (added) sets.emplace_back();
    sets[found->second].push_back(row);
  }
  return sets;
}

/// Leads against linked variants, within each set.
class LeadComparison {
 public:
  /// Takes the set's scores from the highest, with their ranks from 1.
  void add(std::span<const Labelled> set, std::span<const double> ranks) {
    std::vector<double> leads;
    std::vector<double> linked;
    std::vector<double> on_top;
    for (const Labelled& item : set) {
      (item.positive ? leads : linked).push_back(item.score);
      if (item.score == set[0].score) on_top.push_back(item.positive ? 1 : 0);
    }
    if (leads.empty() || linked.empty()) return;
    const auto size = static_cast<double>(set.size());
    const double share = static_cast<double>(leads.size()) / size;
    lead_means_.push_back(mean(leads));
    linked_means_.push_back(mean(linked));
    first_.push_back(mean(on_top));
    chance_.push_back(share);
    pooled_.insert(pooled_.end(), set.begin(), set.end());
    best_.points.push_back({linked[0], leads[0]});

    // Van Elteren's test: rank sums within sets, each divided by its size plus one.
    for (std::size_t i = 0; i < set.size(); ++i) {
      const double above_middle = 0.5 - ranks[i] / (size + 1);
      if (set[i].positive) excess_ += above_middle;
      variance_ += above_middle * above_middle * share * (1 - share) * size / (size - 1);
    }
  }

  std::vector<std::string> cells(const std::string& name) const {
    const double p = std::erfc(excess_ / std::sqrt(variance_) / std::numbers::sqrt2) / 2;
    const auto number = [](double value) {
      return std::isnan(value) ? "." : fmt::format("{:.4g}", value);
    };
    return {name,
            std::to_string(first_.size()),
            cell(mean(first_)),
            cell(mean(chance_)),
            number(mean(lead_means_)),
            number(mean(linked_means_)),
            cell(ranking().accuracy().auroc),
            number(p)};
  }

  Ranking ranking() const { return Ranking(pooled_); }

  Plot plot(const std::string& name) const {
    const auto [least, most] = std::ranges::minmax_element(pooled_, {}, &Labelled::score);
    Plot plot{name + ", a point per set", "Best linked variant", "Lead variant", false, {best_}};
    if (!pooled_.empty()) plot.guide = {{least->score, least->score}, {most->score, most->score}};
    return plot;
  }

 private:
  std::vector<double> lead_means_;
  std::vector<double> linked_means_;
  std::vector<double> first_;
  std::vector<double> chance_;
  std::vector<Labelled> pooled_;
  Series best_;
  double excess_ = 0;
  double variance_ = 0;
};

void rank_set(Rows rows, std::span<const SetMember> members, const ScoreColumn& column,
              ResultTable& table, LeadComparison& comparison) {
  const auto descending = [&](std::size_t row) {
    return std::isnan(column.values[row]) ? HUGE_VAL : -column.values[row];
  };
  std::ranges::stable_sort(rows, {}, descending);
  std::vector<Labelled> scored;
  std::vector<double> keys;
  for (const std::size_t row : rows) {
    if (std::isnan(column.values[row])) break;
    scored.push_back({column.values[row], members[row].lead});
    keys.push_back(descending(row));
  }
  const std::vector<double> ranks = ranks_of(keys);
  comparison.add(scored, ranks);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const SetMember& member = members[rows[i]];
    const bool has = i < scored.size();
    table.rows.push_back({column.name, member.set, member.variant, member.lead ? "1" : "0",
                          has ? fmt::format("{:.6g}", scored[i].score) : ".",
                          has ? fmt::format("{}", ranks[i]) : "."});
  }
}

}  // namespace

Evaluation evaluate_sets(std::span<const SetMember> members, const ScoreColumns& columns) {
  ResultTable summary{
      "Over the sets with scores for a lead and a linked variant: the share in which a lead ranks "
      "first, and the share that chance would give; the mean scores; auROC of leads against linked "
      "variants; and the one-sided p-value that leads rank higher within their sets.",
      {"score", "sets", "lead_first", "chance", "lead_mean", "linked_mean", "auROC", "p"}};
  ResultTable ranked{"Each set from its highest score. Ties share the mean of their ranks.",
                     {"score", "set", "variant", "lead", "value", "rank"}};
  const std::vector<Rows> sets = group(members);
  Curves curves;
  std::vector<Plot> scatters;
  for (const ScoreColumn& column : columns) {
    LeadComparison comparison;
    for (const Rows& rows : sets) rank_set(rows, members, column, ranked, comparison);
    summary.rows.push_back(comparison.cells(column.name));
    curves.add(column.name, comparison.ranking());
    scatters.push_back(comparison.plot(column.name));
  }
  Evaluation evaluation{"Variant sets", {std::move(summary), std::move(ranked)}, curves.plots()};
  evaluation.plots.insert(evaluation.plots.end(), scatters.begin(), scatters.end());
  return evaluation;
}

}  // namespace cisdex
