#pragma once

#include "builder/evaluate/evaluation.hpp"
#include "builder/evaluate/scores.hpp"

namespace cisdex {

struct EffectOptions {
  /// The least absolute score that is large; by default, that of each column's top tenth.
  std::optional<double> large;
  /// Motifs that fewer variants disturb get no row.
  int min_variants = 10;
  Bootstrap bootstrap;
};

/// How well each column agrees with the measured `effects`: over all rows, where its score is
/// large, and for each motif beside that motif alone. Rows with NaN are left out and counted.
Evaluation evaluate_effects(std::span<const double> effects, const ScoreColumns& columns,
                            const EffectOptions& options);

}  // namespace cisdex
