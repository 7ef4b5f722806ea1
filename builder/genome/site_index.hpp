#pragma once

#include <algorithm>
#include <vector>

#include "cisdex/variant.hpp"

namespace cisdex {

/// Things with a `begin` and an `end`, found by overlap. Immutable, so threads may share it.
template <typename Site>
class SiteIndex {
 public:
  /// Takes one list per contig, in any order, and drops exact repeats.
  explicit SiteIndex(std::vector<std::vector<Site>> by_contig)
      : sites_(std::move(by_contig)), furthest_end_(sites_.size()) {
    for (std::size_t contig = 0; contig < sites_.size(); ++contig) {
      std::vector<Site>& sites = sites_[contig];
      std::sort(sites.begin(), sites.end());
      sites.erase(std::unique(sites.begin(), sites.end()), sites.end());
      Position furthest = 0;
      for (const Site& site : sites) {
        furthest_end_[contig].push_back(furthest = std::max(furthest, site.end));
      }
    }
  }

  /// Sorted.
  const std::vector<Site>& on(ContigId contig) const { return sites_[contig]; }

  /// Sorted.
  std::vector<Site> overlapping(const Region& region) const {
    const std::vector<Site>& sites = sites_[region.contig];
    const std::vector<Position>& ends = furthest_end_[region.contig];
    std::vector<Site> found;
    for (std::size_t i = std::ranges::upper_bound(ends, region.begin) - ends.begin();
         i < sites.size() && sites[i].begin < region.end; ++i) {
      if (sites[i].end > region.begin) found.push_back(sites[i]);
    }
    return found;
  }

 private:
  std::vector<std::vector<Site>> sites_;
  std::vector<std::vector<Position>> furthest_end_;
};

}  // namespace cisdex
