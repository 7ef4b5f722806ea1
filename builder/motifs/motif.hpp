#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "cisdex/motif_name.hpp"
#include "schema/bytes.hpp"

namespace cisdex {

/// One number per column of a motif and per base, in the order A, C, G, T.
using Columns = std::vector<std::array<float, 4>>;

/// A transcription factor's binding preference, the same from whichever format it was read.
struct Motif {
  std::string id;    ///< Such as "MA0139.1".
  std::string name;  ///< The factor, such as "CTCF"; the id if the file gives none.
  Columns columns;   ///< Probabilities: above zero, and summing to one in each column.
};

/// Added to each base's frequency, not to its count, so counts and frequencies give one motif.
inline constexpr double kPseudoFrequency = 0.01;

/// A column's probabilities from its counts or frequencies, none negative. An empty one is uniform.
std::array<float, 4> smoothed(const std::array<double, 4>& counts,
                              double pseudo_frequency = kPseudoFrequency);

/// A motif that was read, as if another pseudo-frequency had been added.
Motif resmoothed(Motif motif, double pseudo_frequency);

/// Natural log-likelihood ratios against equally likely bases.
Columns log_ratios(const Motif& motif);

std::vector<MotifName> names_of(std::span<const Motif> motifs);

void save_motifs(std::span<const Motif> motifs, ByteWriter& out);
/// Throws CorruptError for motifs that break the limits or the contract of Motif.
std::vector<Motif> load_motifs(ByteReader& in);

}  // namespace cisdex
