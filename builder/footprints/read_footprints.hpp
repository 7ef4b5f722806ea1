#pragma once

#include <span>
#include <string>

#include "builder/footprints/footprint_set.hpp"
#include "builder/util/reporter.hpp"
#include "cisdex/contigs.hpp"

namespace cisdex {

/// Pools BED files with a motif column, TOBIAS's output and the centiSNP annotation. If `tissues`
/// is not empty, keeps only their rows: a row's tissues are in its `tissue` column or its
/// `<tissue>_bound` columns, or else are the words of its file's name. Throws InputError if no file
/// has a row on the genome, or a tissue has no footprint.
FootprintSet read_footprints(std::span<const std::string> paths,
                             std::span<const std::string> tissues, const Contigs& contigs,
                             Reporter& reporter);

}  // namespace cisdex
