#pragma once

#include <string>
#include <vector>

#include "builder/motifs/motif.hpp"
#include "cisdex/variant.hpp"

namespace cisdex::circuit {

inline constexpr int kMaxFlank = 1000;

/// The network's inputs, and how to find them.
struct Vocabulary {
  std::vector<Motif> motifs;
  std::vector<float> thresholds;  ///< Of a match, per motif.
  /// Further inputs, which footprint files name but which have no matrix.
  std::vector<std::string> bare_names;
  Position flank = 0;  ///< Footprints this near a variant count as being at it.

  static Vocabulary load(ByteReader& in);
  void save(ByteWriter& out) const;
  std::vector<MotifName> names() const;
};

}  // namespace cisdex::circuit
