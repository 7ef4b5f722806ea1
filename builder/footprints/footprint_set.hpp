#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "builder/genome/stretch.hpp"

namespace cisdex {

/// Footprints, packed small since a pool of tissues has tens of millions. Repeats are dropped as
/// they come. Once finished, threads may share it.
class FootprintSet {
 public:
  explicit FootprintSet(ContigId contig_count) : sites_(contig_count) {}

  /// Takes a footprint of up to kMaxFootprintLength bases, which contains its SNP if it has one.
  void add(ContigId contig, const Footprint& footprint);
  /// Call it after the last add().
  void finish();

  /// The names that they use, in the order met.
  const std::vector<std::string>& motifs() const { return motifs_; }
  /// Sorted.
  std::vector<Footprint> overlapping(const Region& region) const;

 private:
  struct Site {
    Position begin = 0;
    std::uint16_t size = 0;
    std::uint16_t motif = 0;
    std::uint8_t snp = 0;  ///< From `begin`; there is one if `ref` is a base.
    char strand = '.';
    Base ref = kN;
    Base alt = kN;
    float ref_log_odds = 0;
    float alt_log_odds = 0;

    friend auto operator<=>(const Site&, const Site&) = default;
  };

  static void drop_repeats(std::vector<Site>& sites);

  std::vector<std::vector<Site>> sites_;  ///< By contig.
  std::vector<std::string> motifs_;
  std::unordered_map<std::string, std::uint16_t> motif_numbers_;
};

}  // namespace cisdex
