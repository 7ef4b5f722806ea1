#pragma once

// What a model sees of the genome. All positions are 0-based on the stretch's contig.

#include <optional>
#include <string>
#include <vector>

#include "cisdex/variant.hpp"
#include "schema/bases.hpp"

namespace cisdex {

struct Interval {
  Position begin = 0;
  Position end = 0;

  friend auto operator<=>(const Interval&, const Interval&) = default;
};

struct Peak {
  Position begin = 0;
  Position end = 0;
  Position summit = 0;   ///< The middle, if the file names none.
  float strength = 0.5;  ///< The rank of its signal among the file's peaks, from 0 to 1.

  friend auto operator<=>(const Peak&, const Peak&) = default;
};

/// A place where a factor is bound.
struct Footprint {
  Position begin = 0;
  Position end = 0;
  std::string motif;  ///< As the file spells it.
  char strand = '.';
  /// A SNP inside it whose binding log-odds the file gives (centiSNP), or -1.
  Position snp = -1;
  Base ref = kN;
  Base alt = kN;
  float ref_log_odds = 0;
  float alt_log_odds = 0;

  friend auto operator<=>(const Footprint&, const Footprint&) = default;
};

/// Peaks and open regions this close to a stretch are part of it, as are footprints that overlap
/// it.
inline constexpr Position kContextReach = 2048;
/// Conservation is a whole number of steps of one over this.
inline constexpr int kConservationSteps = 1000;

/// A piece of sequence with its context. A layer that the user did not give is nullopt, which
/// differs from one that has nothing here. Each layer is sorted.
struct Stretch {
  Region region;            ///< May overhang the contig, where the bases are kN.
  std::vector<Base> bases;  ///< One per position of `region`.
  std::optional<std::vector<Peak>> peaks;
  std::optional<std::vector<Interval>> open;  ///< Never overlapping or touching.
  std::optional<std::vector<Footprint>> footprints;
  std::optional<std::vector<float>> conservation;  ///< One per base, from 0 to 1.

  /// The base at `position`, which must be in `region`; its neighbours follow in memory.
  const Base* at(Position position) const { return bases.data() + (position - region.begin); }

  /// A sequence without context that starts at `begin` of contig 0.
  static Stretch of_letters(std::string_view letters, Position begin = 0) {
    Stretch stretch;
    stretch.region = {0, begin, begin + std::ssize(letters)};
    stretch.bases.resize(letters.size());
    for (std::size_t i = 0; i < letters.size(); ++i) stretch.bases[i] = base_of(letters[i]);
    return stretch;
  }
};

}  // namespace cisdex
