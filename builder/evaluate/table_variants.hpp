#pragma once

#include <optional>
#include <string>
#include <vector>

#include "builder/evaluate/scores.hpp"

namespace cisdex {

/// What a row of a table asks to be scored.
struct RowVariant {
  std::optional<Variant> variant;  ///< Empty if the row names none, or not its effect allele.
  bool unknown_contig = false;
  bool ordered = true;  ///< Whether the table or the store says which allele is REF.
  bool effect_is_ref = false;
};

/// One per row; see score_table(). Notes which columns it reads.
std::vector<RowVariant> table_variants(const VariantTable& table,
                                       const std::vector<std::string>& place,
                                       const ScoreSource& source, Reporter& reporter);

}  // namespace cisdex
