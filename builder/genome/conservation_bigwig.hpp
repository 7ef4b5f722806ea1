#pragma once

#include "builder/genome/conservation.hpp"

namespace cisdex {

/// Whether `path` is a regular file that starts as a bigWig does.
bool is_bigwig(const std::string& path);

/// Throws InputError if the file is damaged, is of another genome or has values outside 0 to 1.
std::unique_ptr<const Conservation> open_bigwig(const std::string& path, const Contigs& contigs);

}  // namespace cisdex
