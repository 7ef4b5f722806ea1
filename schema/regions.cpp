#include "schema/regions.hpp"

#include <algorithm>

namespace cisdex {

RegionSet::RegionSet(std::vector<Region> regions) {
  std::ranges::sort(regions);
  for (const Region& region : regions) {
    if (region.size() <= 0) continue;
    if (regions_.empty() || regions_.back().contig != region.contig ||
        regions_.back().end < region.begin) {
      regions_.push_back(region);
    }
    regions_.back().end = std::max(regions_.back().end, region.end);
  }
}

RegionSet RegionSet::whole(const Contigs& contigs) {
  std::vector<Region> regions;
  for (ContigId id = 0; id < contigs.size(); ++id) regions.push_back({id, 0, contigs[id].length});
  return RegionSet(std::move(regions));
}

Position RegionSet::size() const {
  Position total = 0;
  for (const Region& region : regions_) total += region.size();
  return total;
}

std::span<const Region> RegionSet::touching(const Region& region) const {
  const auto first = std::ranges::partition_point(regions_, [&](const Region& r) {
    return r.contig < region.contig || (r.contig == region.contig && r.end <= region.begin);
  });
  return {first, std::find_if(first, regions_.end(), [&](const Region& r) {
            return r.contig != region.contig || r.begin >= region.end;
          })};
}

std::vector<Region> RegionSet::within(const Region& region) const {
  std::vector<Region> parts;
  if (region.size() <= 0) return parts;
  for (const Region& r : touching(region)) {
    parts.push_back({r.contig, std::max(r.begin, region.begin), std::min(r.end, region.end)});
  }
  return parts;
}

std::vector<Region> cut(const Region& region, Position step) {
  std::vector<Region> parts;
  for (Position begin = region.begin; begin < region.end; begin = parts.back().end) {
    parts.push_back({region.contig, begin, std::min((begin / step + 1) * step, region.end)});
  }
  return parts;
}

}  // namespace cisdex
