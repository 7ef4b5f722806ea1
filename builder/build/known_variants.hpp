#pragma once

#include <string>
#include <vector>

#include "builder/genome/reference.hpp"
#include "builder/util/reporter.hpp"
#include "schema/catalog.hpp"

namespace cisdex {

struct KnownSources {
  std::vector<std::string> variants;  ///< VCF or BCF, in any order.
  std::vector<std::string> info;      ///< INFO keys to keep, besides AF.
  std::vector<std::string> merges;    ///< dbSNP's merged rsIDs.
};

/// Splits and normalises the variants, writes those in `regions` into the store's directory, and
/// records their file, counts and INFO fields in `catalog`. An allele that is given twice becomes
/// one, with the IDs of both and the first AF and INFO values. Throws InputError.
void write_known_variants(const KnownSources& sources, const Reference& reference,
                          const RegionSet& regions, const std::string& directory, Catalog& catalog,
                          Reporter& reporter);

}  // namespace cisdex
