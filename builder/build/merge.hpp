#pragma once

#include <span>
#include <string>

#include "builder/util/reporter.hpp"

namespace cisdex {

/// Joins shards into one store without rescoring, by linking their files where the file system
/// allows. The parts may be of several builds, such as cell types, on the same reference, regions
/// and variants; each build must be there whole. Throws InputError for parts that are missing,
/// repeated or mismatched.
void merge_stores(std::span<const std::string> parts, const std::string& store, bool force,
                  Reporter& reporter);

}  // namespace cisdex
