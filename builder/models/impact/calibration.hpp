#pragma once

#include <algorithm>
#include <cmath>

#include "builder/models/impact/selection.hpp"
#include "builder/models/kmer_table/kmer_table.hpp"

namespace cisdex::impact {

/// What the two parts of the model say about a variant.
struct Evidence {
  float ref = 0;  ///< The factors' logit for the neighbourhood with REF.
  float alt = 0;
  float kmers = 0;  ///< The k-mer table's score.
};

/// Turns evidence into an effect, on scales measured in the training windows.
struct Calibration {
  float kmer_weight = 0;    ///< Brings the k-mer score to the scale of the logits.
  float window_weight = 0;  ///< The same for a window's mean k-mer weight.
  float midpoint = 0;       ///< The logit between those of open and closed neighbourhoods.
  float unit = 1;           ///< Makes the standard deviation of effects in closed windows 1.
  float notable = 0;        ///< An effect larger than this has its motifs reported.

  float change(const Evidence& evidence) const {
    return evidence.alt - evidence.ref + kmer_weight * evidence.kmers;
  }
  /// The change, times the chance that the more open allele's neighbourhood is open.
  float effect(const Evidence& evidence) const {
    return change(evidence) /
           (unit * (1 + std::exp(midpoint - std::max(evidence.ref, evidence.alt))));
  }

  static Calibration measure(const MotifBank& bank, const KmerTable& table,
                             const Examples& examples);
  static Calibration load(ByteReader& in);
  void save(ByteWriter& out) const;
};

}  // namespace cisdex::impact
