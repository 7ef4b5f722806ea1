#pragma once

#include <vector>

#include "builder/footprints/motif_lookup.hpp"
#include "builder/genome/haplotypes.hpp"
#include "builder/models/circuit/network.hpp"
#include "builder/models/circuit/snv_bindings.hpp"
#include "builder/models/circuit/vocabulary.hpp"
#include "builder/motifs/scanner.hpp"

namespace cisdex::circuit {

/// Finds which motifs have a footprint in a window or at a variant. Footprints are the stretch's
/// own if it has that layer; otherwise they are motif matches on either allele, wholly inside its
/// open regions if it has those. Immutable, so threads may share it.
class Binder {
 public:
  explicit Binder(Vocabulary vocabulary);

  const Vocabulary& vocabulary() const { return vocabulary_; }
  /// The bases that it needs on each side of a variant.
  Position reach() const;

  Ones in_window(const Stretch& window) const;
  /// Fills `bindings` for its range.
  void at_snvs(const Stretch& stretch, SnvBindings& bindings) const;
  /// In ascending order of motif; the change may be zero.
  std::vector<MotifChange> at_variant(const Stretch& stretch, const Variant& variant) const;

 private:
  struct Named {
    std::uint16_t motif = 0;
    const Footprint* footprint = nullptr;
  };

  /// The stretch's footprints that overlap `range`, in descending order of motif.
  std::vector<Named> named_in(const Stretch& stretch, Interval range) const;
  void add_matches(const Stretch& stretch, Interval range, SnvBindings& bindings) const;
  void add_footprint(const Stretch& stretch, Named named, SnvBindings& bindings) const;
  /// The motifs with a footprint within `flank` of a core.
  Ones near_core(const Stretch& stretch, const Haplotypes& both, Position flank) const;
  std::vector<MotifChange> at_indel(const Stretch& stretch, const Variant& variant) const;

  Vocabulary vocabulary_;
  MotifScanner scanner_;
  MotifLookup lookup_;
};

}  // namespace cisdex::circuit
