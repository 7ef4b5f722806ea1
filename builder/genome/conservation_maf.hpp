#pragma once

#include <functional>
#include <span>

#include "builder/io/bed.hpp"
#include "builder/io/text_file.hpp"

namespace cisdex {

/// Passes over the file's opening remarks, and says whether an alignment block comes next.
bool is_maf(TextFile& file);

/// Takes a contig, a position on it, and a value for each base from there on.
using TakeShares = std::function<void(ContigId, Position, std::span<const double>)>;

/// Reads a multiple alignment whose blocks start with the reference. Gives, for each of its bases,
/// the share of the block's other species that have the same base: a gap differs, a species counts
/// once, by its first row, and a block with no other species gives 0. The counts are of blocks.
BedCounts read_maf(TextFile& file, const Contigs& contigs, const TakeShares& take);

}  // namespace cisdex
