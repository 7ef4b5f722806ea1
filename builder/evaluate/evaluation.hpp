#pragma once

// What every analysis gives: tables and plots.

#include <string>
#include <vector>

#include "builder/evaluate/measures.hpp"

namespace cisdex {

struct ResultTable {
  std::string caption;  ///< What the rows and columns mean, for the report.
  std::vector<std::string> columns;
  std::vector<std::vector<std::string>> rows = {};

  std::string tsv() const;
};

/// A measure as a table shows it: four decimals, or `.` for NaN.
std::string cell(double value);

struct Series {
  std::string name;
  std::vector<Pair> points;
};

struct Plot {
  std::string title;
  std::string x_label;
  std::string y_label;
  /// Curves are lines in the unit square; otherwise points are dots, and the axes fit them.
  bool curves = false;
  std::vector<Series> series = {};
  std::vector<Pair> guide = {};  ///< A dashed line, such as what chance would give.
};

struct Evaluation {
  std::string title;
  std::vector<ResultTable> tables;
  std::vector<Plot> plots = {};
};

/// Collects the ROC and precision-recall curves of several rankings.
class Curves {
 public:
  void add(const std::string& name, const Ranking& ranking);
  std::vector<Plot> plots() const { return {roc_, precision_}; }

 private:
  Plot roc_{"ROC", "False positive rate", "True positive rate", true, {}, {{0, 0}, {1, 1}}};
  Plot precision_{"Precision and recall", "Recall", "Precision", true};
};

}  // namespace cisdex
