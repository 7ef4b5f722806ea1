#pragma once

#include <string>
#include <vector>

#include "builder/build/plan.hpp"
#include "builder/genome/reference.hpp"

namespace cisdex {

/// Reads the whole file for its checksum, unless it is a pipe. Throws IoError.
InputFile describe_input(std::string role, const std::string& path);

/// For each contig whose first built base is in the plan, the MD5 of all its upper-case letters.
/// Empty for the others.
std::vector<std::string> contig_md5s(const Reference& reference, const Catalog& catalog,
                                     const Plan& plan);

}  // namespace cisdex
