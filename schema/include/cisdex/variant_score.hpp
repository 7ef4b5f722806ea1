#pragma once

#include <cstdint>
#include <vector>

namespace cisdex {

/// A motif that a variant disturbs.
struct MotifChange {
  std::uint32_t motif = 0;  ///< An index into the motifs of the model or track.
  float change = 0;         ///< In log-odds of binding, ALT minus REF: above 0 is a gain.
};

/// What a model says of one variant, before any rounding.
struct VariantScore {
  float value = 0;
  std::vector<MotifChange> motifs;  ///< By motif index.
};

}  // namespace cisdex
