#include "tools/cli/commands/evaluate.hpp"

#include <cmath>

#include "builder/evaluate/report.hpp"
#include "builder/genome/fasta_reference.hpp"
#include "builder/io/output.hpp"
#include "tools/cli/store_source.hpp"

namespace cisdex::cli {

void Evaluate::declare(Arguments& arguments) {
  declare_inputs(arguments);
  output_.declare(arguments);
  arguments.add("--report", "HTML", report_, "Also write a page with the tables and plots");
}

void Evaluate::run(Reporter& reporter) {
  output_.require_apart("--report", report_);
  Output output(output_.path, output_.force);
  std::optional<Output> page;
  if (!report_.empty()) page.emplace(report_, output_.force);
  const Evaluation evaluation = evaluate(reporter);
  if (page) {
    page->write(html_report(evaluation));
    page->commit();
  }
  output.write(evaluation.tables.at(printed()).tsv());
  output.commit();
}

void ScoredTable::declare(Arguments& arguments) {
  arguments.add("table", "TABLE", path_, "TSV or CSV with a row per variant; - for standard input")
      .required();
  arguments.add("--where", "COLUMN=VALUE", conditions_, "Use only the rows with this value");
  const std::string group = "Scores";
  arguments.add("--scores", "A,B", score_columns_, "Columns of the table").commas().group(group);
  arguments.add("--store", "STORE", store_, "A store to look the variants up in").group(group);
  arguments.add("--tracks", "A,B", tracks_, "Its tracks (default: all)").commas().group(group);
  declare_models(arguments, model_paths_).group(group);
  declare_reference(arguments, reference_).group(group);
  arguments
      .add("--columns", "CHROM,POS,REF,ALT", place_,
           "The table's names for these, or for its rsIDs with --store")
      .commas()
      .group(group);
  arguments.flag("--mean", mean_, "Add the mean of all the scores, as over several cell types")
      .group(group);
  declare_context(arguments, context_, Lists::kRepeated);
}

void ScoredTable::declare_signed(Arguments& arguments) {
  signed_ = false;
  arguments.flag("--signed", signed_, "Rank by the score itself, not by its absolute value");
}

ScoreColumns ScoredTable::store_scores(const VariantTable& table, Reporter& reporter) const {
  if (store_.empty() && !tracks_.empty()) throw UsageError("--tracks needs --store");
  if (store_.empty()) return {};
  const OpenStore opened(store_);
  return score_table(table, place_, store_source(opened, opened.store().tracks(tracks_)), reporter);
}

ScoreColumns ScoredTable::model_scores(const VariantTable& table, Reporter& reporter) const {
  if (model_paths_.empty()) return {};
  if (reference_.empty()) throw UsageError("--model needs -r");
  std::vector<TrainedModel> models(model_paths_.size());
  std::ranges::transform(model_paths_, models.begin(), TrainedModel::read);
  const auto reference = open_fasta(reference_);
  const auto context = std::make_shared<FileContext>(context_, reference->contigs(), reporter);
  check_footprints(*context, models, reporter);
  const Genome genome{reference, context};
  return score_table(table, place_, model_source(genome, models), reporter);
}

ScoreColumns ScoredTable::scores(const VariantTable& table, Reporter& reporter) const {
  ScoreColumns columns;
  for (const std::string& name : score_columns_) columns.push_back({name, table.numbers(name)});
  std::ranges::move(store_scores(table, reporter), std::back_inserter(columns));
  std::ranges::move(model_scores(table, reporter), std::back_inserter(columns));
  if (columns.empty()) throw UsageError("give scores with --scores, --store or --model");
  for (ScoreColumn& column : columns) {
    for (double& value : column.values) value = signed_ ? value : std::abs(value);
  }
  if (mean_) columns.push_back(mean_of(columns));
  return columns;
}

}  // namespace cisdex::cli
