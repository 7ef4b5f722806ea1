#pragma once

#include <span>

#include "builder/genome/genome.hpp"
#include "builder/io/output.hpp"
#include "builder/io/tally.hpp"
#include "builder/io/vcf.hpp"
#include "builder/models/trained_model.hpp"

namespace cisdex::cli {

/// Writes a TSV row for each ALT in `variants`, in their order and spelling, with a column of
/// unrounded scores per model.
Tally score_vcf(VcfFile& variants, const Genome& genome, std::span<const TrainedModel> models,
                Output& output);

}  // namespace cisdex::cli
