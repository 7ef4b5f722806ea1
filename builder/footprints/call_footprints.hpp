#pragma once

#include <span>
#include <string>

#include "builder/footprints/cuts.hpp"
#include "builder/genome/genome.hpp"
#include "builder/io/output.hpp"
#include "builder/motifs/motif.hpp"

namespace cisdex {

struct FootprintOptions {
  double match_p = 1e-4;
  double min_posterior = 0.99;
  std::string tissue;  ///< If not empty, written in a last column.
  std::uint64_t seed = 1;
};

/// Writes footprints as sorted BED that read_footprints() takes. Candidates are the motifs'
/// matches, inside the genome's open regions if it has any. With `cuts`, which may be null, only
/// those that CENTIPEDE calls bound are kept. Notes the motifs that have too few cuts for a fit,
/// and throws InputError if that is all of them.
void call_footprints(const Genome& genome, std::span<const Motif> motifs, const Cuts* cuts,
                     const FootprintOptions& options, Output& output, Reporter& reporter);

}  // namespace cisdex
