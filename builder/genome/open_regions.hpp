#pragma once

#include <span>
#include <string>

#include "builder/genome/site_index.hpp"
#include "builder/genome/stretch.hpp"
#include "builder/util/reporter.hpp"
#include "cisdex/contigs.hpp"

namespace cisdex {

/// The union of the BED files' regions. Throws InputError if a file has none on the genome.
SiteIndex<Interval> read_open_regions(std::span<const std::string> paths, const Contigs& contigs,
                                      Reporter& reporter);

}  // namespace cisdex
