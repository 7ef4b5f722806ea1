#pragma once

#include <string>

#include "builder/genome/site_index.hpp"
#include "builder/genome/stretch.hpp"
#include "builder/util/reporter.hpp"
#include "cisdex/contigs.hpp"

namespace cisdex {

/// Reads BED, narrowPeak or broadPeak, and notes how many peaks lie on contigs that the genome
/// lacks. Throws InputError if no peak is left.
SiteIndex<Peak> read_peaks(const std::string& path, const Contigs& contigs, Reporter& reporter);

}  // namespace cisdex
