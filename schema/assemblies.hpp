#pragma once

// The chromosomes of the two human assemblies in common use, from the GRC's assembly reports.

#include <optional>
#include <string>
#include <string_view>

#include "cisdex/variant.hpp"

namespace cisdex {

/// What a RefSeq accession such as NC_000020.10 stands for.
struct Accession {
  std::string chromosome;     ///< "20", "x" or "m".
  std::string_view assembly;  ///< "GRCh37", "GRCh38", "another assembly", or empty if in both.
};

/// Takes a lower-case name; nullopt unless it is a human chromosome's accession.
std::optional<Accession> human_accession(std::string_view name);

/// The assembly in which `chromosome` ("20", "x") has this length, or empty.
std::string_view assembly_with(std::string_view chromosome, Position length);

/// "GRCh37" for hg19, b37 and the like, "GRCh38" for hg38, and any other name unchanged.
std::string standard_assembly_name(std::string name);

}  // namespace cisdex
