#pragma once

#include <span>
#include <string>

#include "builder/genome/site_index.hpp"
#include "builder/genome/stretch.hpp"
#include "builder/util/reporter.hpp"
#include "cisdex/contigs.hpp"

namespace cisdex {

/// Reads BED, narrowPeak or broadPeak, and notes how many peaks lie on contigs that the genome
/// lacks. Throws InputError if no peak is left.
SiteIndex<Peak> read_peaks(const std::string& path, const Contigs& contigs, Reporter& reporter);

/// The union of the BED files' regions. Throws InputError if a file has none on the genome.
SiteIndex<Interval> read_open_regions(std::span<const std::string> paths, const Contigs& contigs,
                                      Reporter& reporter);

/// Sorts `intervals` and joins those that overlap or touch.
void merge_intervals(std::vector<Interval>& intervals);

}  // namespace cisdex
