#pragma once

#include <string>

#include "builder/models/kmer_table/kmer_table.hpp"

namespace cisdex {

/// Reads rows of a k-mer and its weight, as deltaSVM and LS-GKM publish them. A k-mer stands for
/// its reverse complement too. Throws InputError unless every k-mer gets one weight.
KmerTable read_weight_table(const std::string& path);

}  // namespace cisdex
