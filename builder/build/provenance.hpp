#pragma once

#include <functional>
#include <string>

#include "builder/build/plan.hpp"
#include "builder/genome/reference.hpp"
#include "store/store_writer.hpp"

namespace cisdex {

/// Reads the whole file for its checksum, unless it is a pipe. Throws IoError.
InputFile describe_input(std::string role, const std::string& path);

/// Runs `scan`, which writes the plan's bases and counts them in `catalog`, and meanwhile adds the
/// contigs' MD5s. Returns the number of SNVs. If a whole store would have none, drops the writer's
/// checkpoint and throws an InputError that names `path`.
std::uint64_t scan_reference(const Reference& reference, const std::string& path, const Plan& plan,
                             Catalog& catalog, StoreWriter& writer,
                             const std::function<void()>& scan);

}  // namespace cisdex
