#pragma once

#include "builder/evaluate/evaluation.hpp"
#include "builder/evaluate/scores.hpp"

namespace cisdex {

/// One row's place among the sets.
struct SetMember {
  std::string set;  ///< Empty for a row in none.
  std::string variant;
  bool lead = false;
};

/// Gives two tables: leads against linked variants, over the sets that have scores for both; then
/// each set ranked by each column, from the highest.
Evaluation evaluate_sets(std::span<const SetMember> members, const ScoreColumns& columns);

}  // namespace cisdex
