#pragma once

#include <span>
#include <string>

#include "builder/cobind/pairs.hpp"

namespace cisdex {

/// An SVG of the motifs in the first pairs, up to `max_motifs` of them: predicted enrichment above
/// the diagonal, and validated enrichment below it.
std::string pair_heat_map(std::span<const MotifPair> pairs, std::span<const MotifName> motifs,
                          std::size_t max_motifs, double fdr);

}  // namespace cisdex
