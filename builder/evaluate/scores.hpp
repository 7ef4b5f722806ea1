#pragma once

// The scores under evaluation, one value per row of a VariantTable.

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "builder/evaluate/variant_table.hpp"
#include "builder/genome/genome.hpp"
#include "builder/models/trained_model.hpp"

namespace cisdex {

/// What one motif alone says of a row's variant.
struct MotifScore {
  std::size_t row = 0;
  double change = 0;
};

struct ScoreColumn {
  std::string name;
  std::vector<double> values;                                  ///< NaN where there is none.
  std::map<std::string, std::vector<MotifScore>> motifs = {};  ///< By the motif's name.
};

using ScoreColumns = std::vector<ScoreColumn>;

/// The row-wise mean of the columns, with no value where any of them has none.
ScoreColumn mean_of(const ScoreColumns& columns);

/// A variant's scores from one source of several columns.
struct ScoredVariant {
  Status status = Status::kOk;
  std::vector<std::optional<VariantScore>> scores;  ///< One per column, if the status is kOk.
};

/// Models or a store. Thread-safe.
struct ScoreSource {
  struct Column {
    std::string name;
    std::vector<MotifName> motifs;
  };

  const Contigs* contigs = nullptr;
  std::vector<Column> columns;
  std::function<ScoredVariant(const Variant&)> score;
  /// The variants that have an rsID; not set if the source knows none.
  std::function<std::vector<Variant>(RsId)> find = nullptr;
};

/// `genome` and `models` must outlive the result.
ScoreSource model_source(const Genome& genome, std::span<const TrainedModel> models);

/// Scores each row's variant. `place` names the columns of its contig, 1-based position, REF and
/// ALT, or just that of its rsID; if it is empty, the usual names are looked for. A score is that
/// of the row's effect allele, or else its ALT, against its other allele, and the store's ALT
/// against REF if the table has no alleles. Notes how many rows were left without scores, and why.
ScoreColumns score_table(const VariantTable& table, const std::vector<std::string>& place,
                         const ScoreSource& source, Reporter& reporter);

}  // namespace cisdex
