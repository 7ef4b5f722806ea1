#pragma once

#include <span>
#include <vector>

#include "builder/motifs/scanner.hpp"

namespace cisdex {

/// The lowest score that at most `p_value` of all sequences reach on one strand, computed exactly
/// for the rounded weights; the best score if even that is more common.
float threshold_at(const Columns& weights, double p_value);

/// threshold_at() for each motif's log-likelihood ratios.
std::vector<float> thresholds_at(std::span<const Motif> motifs, double p_value);

/// Per motif, the `quantile` of its best scores in the windows where it fits, or infinity if it
/// fits none. Holds a float per window and motif.
std::vector<float> background_thresholds(const MotifScanner& scanner,
                                         std::span<const std::span<const Base>> windows,
                                         double quantile);

std::vector<Columns> log_ratios(std::span<const Motif> motifs);

/// A scanner of the motifs' log-likelihood ratios, with thresholds at `p_value`.
MotifScanner scanner_at(std::span<const Motif> motifs, double p_value);

}  // namespace cisdex
