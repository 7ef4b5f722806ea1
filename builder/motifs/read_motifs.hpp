#pragma once

#include <string>
#include <vector>

#include "builder/motifs/motif.hpp"

namespace cisdex {

/// Reads JASPAR, MEME or TRANSFAC motifs, told apart by content, in file order. A motif that is
/// repeated exactly counts once. Throws InputError for a file without motifs, two motifs with one
/// id, or input past the limits.
std::vector<Motif> read_motifs(const std::string& path);

}  // namespace cisdex
