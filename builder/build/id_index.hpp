#pragma once

#include <span>
#include <string>

#include "builder/util/reporter.hpp"
#include "schema/catalog.hpp"

namespace cisdex {

/// Writes dbSNP's merges into the store's directory, from RsMergeArch tables or RefSNP JSON lines,
/// and lists the file in `catalog`.
void write_merges(std::span<const std::string> paths, const std::string& directory,
                  Catalog& catalog);

/// Writes the rsID index of the known variants that `catalog` lists, and lists its file too.
void write_id_index(const std::string& directory, Catalog& catalog, Reporter& reporter);

}  // namespace cisdex
