// The analyses of a table of variants.

#include <algorithm>
#include <cmath>

#include "builder/evaluate/effects.hpp"
#include "builder/evaluate/labelled.hpp"
#include "builder/evaluate/sets.hpp"
#include "tools/cli/commands/evaluate.hpp"

namespace cisdex::cli {
namespace {

void declare_bootstrap(Arguments& arguments, Bootstrap& bootstrap) {
  arguments.add("--bootstrap", "N", bootstrap.rounds, "Resamples behind the intervals; 0 for none")
      .range(0, 1e6);
  arguments.add("--seed", "N", bootstrap.seed, "Seed of the resampling");
}

void declare_positive(Arguments& arguments, std::vector<std::string>& values) {
  arguments.add("--positive", "A,B", values, "That column's values for yes, if they are not 1")
      .commas();
}

Evaluation naming(const VariantTable& table, Evaluation evaluation) {
  evaluation.title += ": " + table.path();
  return evaluation;
}

class Variants final : public Evaluate {
 public:
  Usage usage() const override {
    return {"evaluate variants", "Measure how well scores tell labelled variants from controls",
            "cisdex evaluate variants dsqtls.tsv --label is_qtl --store gm12878.cisdex "
            "--report dsqtls.html"};
  }

 private:
  void declare_inputs(Arguments& arguments) override {
    input_.declare(arguments);
    arguments.add("--label", "COLUMN", label_, "1 for a positive, 0 or -1 for a control");
    declare_positive(arguments, positive_);
    input_.declare_signed(arguments);
    declare_bootstrap(arguments, bootstrap_);
  }

  Evaluation evaluate(Reporter& reporter) override {
    const VariantTable table = input_.read(label_);
    const auto labels = table.labels(label_, positive_);
    if (std::ranges::count(labels, true) == 0 || std::ranges::count(labels, false) == 0) {
      fail_at(table.path(), 0, "the column " + quote(label_) + " must have positives and controls");
    }
    return naming(table, evaluate_labelled(labels, input_.scores(table, reporter), bootstrap_));
  }

  ScoredTable input_;
  std::string label_ = "label";
  std::vector<std::string> positive_;
  Bootstrap bootstrap_;
};

class Effects final : public Evaluate {
 public:
  Usage usage() const override {
    return {"evaluate effects", "Correlate scores with measured allelic effects",
            "cisdex evaluate effects mpra.tsv --effect log_ratio --store gm12878.cisdex"};
  }

 private:
  void declare_inputs(Arguments& arguments) override {
    input_.declare(arguments);
    arguments.add("--effect", "COLUMN", effect_, "The measured effect of ALT against REF");
    arguments.add("--large", "X", options_.large, "The least large score (default: the top tenth)");
    arguments.add("--min-variants", "N", options_.min_variants, "The fewest for a motif's own row")
        .range(2, 1e9);
    arguments
        .add("--motif-columns", "NAME,CHANGE", motif_columns_,
             "Each row's motif and its change in binding, for scores without motifs")
        .commas();
    declare_bootstrap(arguments, options_.bootstrap);
  }

  Evaluation evaluate(Reporter& reporter) override {
    const VariantTable table = input_.read(effect_);
    const std::vector<double> effects = table.numbers(effect_);
    ScoreColumns columns = input_.scores(table, reporter);
    if (!motif_columns_.empty()) add_motifs(table, columns);
    return naming(table, evaluate_effects(effects, columns, options_));
  }

  void add_motifs(const VariantTable& table, ScoreColumns& columns) const {
    if (motif_columns_.size() != 2) throw UsageError("--motif-columns takes two columns");
    const std::vector<std::string> names = table.texts(motif_columns_[0]);
    const std::vector<double> changes = table.numbers(motif_columns_[1]);
    for (ScoreColumn& column : columns) {
      if (!column.motifs.empty()) continue;
      for (std::size_t row = 0; row < table.size(); ++row) {
        if (names[row].empty() || std::isnan(changes[row])) continue;
        column.motifs[names[row]].push_back({row, changes[row]});
      }
    }
  }

  ScoredTable input_;
  std::string effect_ = "effect";
  std::vector<std::string> motif_columns_;
  EffectOptions options_;
};

class Sets final : public Evaluate {
 public:
  Usage usage() const override {
    return {"evaluate sets", "Rank the variants of each set, and compare leads with linked ones",
            "cisdex evaluate sets proxies.tsv --set lead_snp --store gm12878.cisdex --summary"};
  }

 private:
  void declare_inputs(Arguments& arguments) override {
    input_.declare(arguments);
    arguments.add("--set", "COLUMN", set_, "The name of the row's set");
    arguments.add("--name", "COLUMN", name_, "The name of its variant (default: rsid, ID or SNP)");
    arguments.add("--lead", "COLUMN", lead_, "1 for a lead (default: the one named as its set is)");
    declare_positive(arguments, positive_);
    input_.declare_signed(arguments);
    arguments.flag("--summary", summary_, "Print leads against linked variants, not the ranks");
  }

  std::size_t printed() const override { return summary_ ? 0 : 1; }

  Evaluation evaluate(Reporter& reporter) override {
    const VariantTable table = input_.read(set_);
    if (const auto usual = table.header().find({"rsid", "ID", "SNP"}); usual && name_.empty()) {
      name_ = table.header().names[*usual];
    }
    const std::vector<std::string> sets = table.texts(set_);
    const auto names = name_.empty() ? std::vector<std::string>(table.size()) : table.texts(name_);
    const auto leads =
        lead_.empty() ? std::vector<std::optional<bool>>() : table.labels(lead_, positive_);
    std::vector<SetMember> members(table.size());
    for (std::size_t row = 0; row < table.size(); ++row) {
      members[row] = {sets[row], names[row].empty() ? "row" + std::to_string(row + 1) : names[row],
                      lead_.empty() ? lower(names[row]) == lower(sets[row]) : leads[row] == true};
    }
    if (const auto alone = std::ranges::count(sets, ""); alone > 0) {
      reporter.note("left out " + std::to_string(alone) + " rows that name no set");
    }
    if (std::ranges::none_of(members, &SetMember::lead)) {
      reporter.note("no row is a lead, so sets are only ranked; see --lead");
    }
    return naming(table, evaluate_sets(members, input_.scores(table, reporter)));
  }

  ScoredTable input_;
  std::string set_ = "set";
  std::string name_;
  std::string lead_;
  std::vector<std::string> positive_;
  bool summary_ = false;
};

}  // namespace

std::unique_ptr<Command> evaluate_variants_command() { return std::make_unique<Variants>(); }
std::unique_ptr<Command> evaluate_effects_command() { return std::make_unique<Effects>(); }
std::unique_ptr<Command> evaluate_sets_command() { return std::make_unique<Sets>(); }

}  // namespace cisdex::cli
