#include "builder/footprints/footprint_set.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>

#include "schema/limits.hpp"

namespace cisdex {

static_assert(kMaxFootprintLength <= 1 << 8 && kMaxMotifs < 1 << 16);

void FootprintSet::drop_repeats(std::vector<Site>& sites) {
  tbb::parallel_sort(sites);
  sites.erase(std::unique(sites.begin(), sites.end()), sites.end());
}

void FootprintSet::add(ContigId contig, const Footprint& footprint) {
  const auto [motif, is_new] = motif_numbers_.try_emplace(footprint.motif, motifs_.size());
  if (is_new) motifs_.push_back(footprint.motif);
  std::vector<Site>& sites = sites_[contig];
  if (sites.size() == sites.capacity()) {
    drop_repeats(sites);
    sites.reserve(2 * sites.size());
  }
  sites.push_back(
      {footprint.begin, static_cast<std::uint16_t>(footprint.end - footprint.begin), motif->second,
       static_cast<std::uint8_t>(std::max<Position>(footprint.snp - footprint.begin, 0)),
       footprint.strand, footprint.ref, footprint.alt, footprint.ref_log_odds,
       footprint.alt_log_odds});
}

void FootprintSet::finish() {
  for (std::vector<Site>& sites : sites_) {
    drop_repeats(sites);
    sites.shrink_to_fit();
  }
}

std::vector<Footprint> FootprintSet::overlapping(const Region& region) const {
  const std::vector<Site>& sites = sites_[region.contig];
  std::vector<Footprint> found;
  for (auto site =
           std::ranges::upper_bound(sites, region.begin - kMaxFootprintLength, {}, &Site::begin);
       site != sites.end() && site->begin < region.end; ++site) {
    const Position end = site->begin + site->size;
    if (end <= region.begin) continue;
    found.push_back({site->begin, end, motifs_[site->motif], site->strand,
                     site->ref == kN ? -1 : site->begin + site->snp, site->ref, site->alt,
                     site->ref_log_odds, site->alt_log_odds});
  }
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace cisdex
