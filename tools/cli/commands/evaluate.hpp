#pragma once

// What the `evaluate` subcommands share.

#include "builder/evaluate/evaluation.hpp"
#include "builder/evaluate/scores.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/shared_options.hpp"

namespace cisdex::cli {

/// Prints an analysis as a table, and with --report as a page.
class Evaluate : public Command {
 public:
  void declare(Arguments& arguments) final;
  void run(Reporter& reporter) final;

 private:
  virtual void declare_inputs(Arguments& arguments) = 0;
  virtual Evaluation evaluate(Reporter& reporter) = 0;
  /// Which of the tables is printed.
  virtual std::size_t printed() const { return 0; }

  OutputOptions output_;
  std::string report_;
};

/// A table of variants, and the options that say where its scores come from.
class ScoredTable {
 public:
  void declare(Arguments& arguments);
  /// Offers --signed; without that, scores are then taken by absolute value.
  void declare_signed(Arguments& arguments);

  /// `column` is one that the table must have.
  VariantTable read(const std::string& column) const { return {path_, column, conditions_}; }
  ScoreColumns scores(const VariantTable& table, Reporter& reporter) const;

 private:
  ScoreColumns store_scores(const VariantTable& table, Reporter& reporter) const;
  ScoreColumns model_scores(const VariantTable& table, Reporter& reporter) const;

  std::string path_;
  std::vector<std::string> conditions_;
  std::vector<std::string> score_columns_;
  std::vector<std::string> place_;
  std::string store_;
  std::vector<std::string> tracks_;
  std::vector<std::string> model_paths_;
  std::string reference_;
  ContextFiles context_;
  bool mean_ = false;
  bool signed_ = true;
};

}  // namespace cisdex::cli
