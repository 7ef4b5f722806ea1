#pragma once

#include <vector>

#include "builder/genome/stretch.hpp"

namespace cisdex {

/// One allele in its surroundings: `flank` bases, the core, and `flank` bases again.
struct Haplotype {
  std::vector<Base> bases;
  std::vector<float> conservation;  ///< Empty if the stretch has none.
};

/// A variant's two sequences. Their cores are what differs, and for an indel in a repeat the whole
/// repeat too, so the result does not depend on the strand or on how the indel was written. A core
/// may be empty.
struct Haplotypes {
  Haplotype ref;
  Haplotype alt;
  Interval core;  ///< Where the REF core lies on the contig.
};

/// The region that haplotypes() needs in its stretch.
Region surroundings(const Variant& variant, Position flank);

/// For a normalised variant. Bases that ALT adds take the mean conservation of the core and its
/// two neighbours; substituted bases keep that of their position.
Haplotypes haplotypes(const Stretch& stretch, const Variant& variant, Position flank);

}  // namespace cisdex
