#pragma once

#include "builder/evaluate/evaluation.hpp"
#include "builder/evaluate/scores.hpp"

namespace cisdex {

/// How well each column ranks the positive rows above the negative ones. Rows without a label or
/// a score are left out and counted.
Evaluation evaluate_labelled(std::span<const std::optional<bool>> labels,
                             const ScoreColumns& columns, const Bootstrap& bootstrap);

}  // namespace cisdex
