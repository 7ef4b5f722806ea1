#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "builder/genome/stretch.hpp"

namespace cisdex {

/// The scores of every SNV in a short run of positions, around one variant.
struct MutationMap {
  struct Column {
    Base ref = kN;
    std::array<std::optional<float>, 4> scores;  ///< By ALT; nullopt for REF and where unknown.
  };
  struct Site {
    Interval place;
    std::string label;
  };

  std::string title;
  std::string subtitle;
  std::string track;
  Variant variant;
  Position begin = 0;           ///< Of the first column.
  std::vector<Column> columns;  ///< At least one.
  std::string sites_heading;
  std::vector<Site> sites;  ///< Those that overlap the columns, the most important first.

  /// From the top: the reference bases, each as tall as changing it lowers the score on average;
  /// the scores by position and base; and the sites, as many as fit a few rows.
  std::string svg() const;
};

}  // namespace cisdex
