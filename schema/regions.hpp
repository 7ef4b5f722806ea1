#pragma once

#include <span>
#include <vector>

#include "cisdex/contigs.hpp"

namespace cisdex {

/// A set of positions, as sorted regions that neither overlap nor touch.
class RegionSet {
 public:
  RegionSet() = default;
  /// The union of `regions`.
  explicit RegionSet(std::vector<Region> regions);
  static RegionSet whole(const Contigs& contigs);

  const std::vector<Region>& list() const { return regions_; }
  Position size() const;
  /// The one of list() that has the position, or null.
  const Region* find(ContigId contig, Position position) const {
    const std::span<const Region> found = touching({contig, position, position + 1});
    return found.empty() ? nullptr : found.data();
  }
  bool contains(ContigId contig, Position position) const {
    return find(contig, position) != nullptr;
  }
  /// The parts of `region` that are in the set.
  std::vector<Region> within(const Region& region) const;

  friend bool operator==(const RegionSet&, const RegionSet&) = default;

 private:
  std::span<const Region> touching(const Region& region) const;

  std::vector<Region> regions_;
};

/// Cuts `region` at every multiple of `step`.
std::vector<Region> cut(const Region& region, Position step);

}  // namespace cisdex
