#pragma once

// What `cisdex explain` says and draws about a hit whose status is Status::kOk.

#include <span>
#include <string>

#include "builder/plot/mutation_map.hpp"
#include "tools/cli/open_store.hpp"

namespace cisdex::cli {

/// Such as "chr20:1000226 A>T (rs376678365)". Long alleles are cut short.
std::string heading_of(const Hit& hit, const Contigs& contigs);

/// Tables of the tracks' scores, and of up to `top` motifs and k-mers for each.
std::string explanation(const OpenStore& open, const Hit& hit, std::span<const Track> tracks,
                        std::size_t top);

/// The first track's stored scores within `flank` of the hit. Its sites are the footprints that any
/// of the tracks was built with, or else those of the first track that names motifs.
MutationMap map_around(const OpenStore& open, const Hit& hit, std::span<const Track> tracks,
                       Position flank);

}  // namespace cisdex::cli
