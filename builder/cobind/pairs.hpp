#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "builder/cobind/statistics.hpp"
#include "cisdex/motif_name.hpp"

namespace cisdex {

struct LabelledVariant {
  double score = 0;
  bool qtl = false;
  std::vector<std::uint32_t> motifs;  ///< Those it disturbs, each once.
};

struct CobindOptions {
  double min_score = 3;  ///< A variant is predicted to act if its absolute score reaches this.
  int min_count = 5;     ///< Pairs that fewer variants disturb are not tested.
  double fdr = 0.1;
};

struct Enrichment {
  double log10_odds_ratio = 0;  ///< NaN if a row or column of its table is empty.
  double p = 1;
  double q = 1;
  bool significant = false;
};

struct MotifPair {
  std::uint32_t first = 0;
  std::uint32_t second = 0;  ///< Above `first`.
  /// Variants that disturb both. Rows are predicted or not, and columns QTL or not.
  Fourfold cells;
  Enrichment predicted;  ///< Of the pair among predicted variants, against the rest.
  Enrichment validated;  ///< Of the pair among QTLs, against the rest.
  Enrichment within;     ///< Of QTLs among the pair's predicted variants: the test of `cells`.

  /// "yes" or "no" if `predicted` and `validated` are both significant, by their signs; otherwise
  /// "predicted_only", "validated_only" or ".".
  std::string_view agreement() const;
};

struct Cobinding {
  Fourfold cells;                ///< Of all variants that disturb a motif: the background.
  std::vector<MotifPair> pairs;  ///< The smallest p-value, predicted or validated, first.
};

/// Tests each pair of motifs that variants disturb together. Variants that disturb nothing are left
/// out: they all score zero, so beside them every pair would look enriched.
Cobinding test_pairs(std::span<const LabelledVariant> variants, const CobindOptions& options);

/// TSV with a header line.
std::string pair_table(std::span<const MotifPair> pairs, std::span<const MotifName> motifs);

}  // namespace cisdex
