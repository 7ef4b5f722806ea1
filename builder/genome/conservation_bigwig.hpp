#pragma once

#include "builder/genome/conservation.hpp"

namespace cisdex {

/// Throws InputError if the file is damaged, is of another genome or has values outside 0 to 1.
std::unique_ptr<const Conservation> open_bigwig(const std::string& path, const Contigs& contigs);

}  // namespace cisdex
