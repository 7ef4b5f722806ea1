#pragma once

#include <string>
#include <variant>
#include <vector>

#include "builder/util/reporter.hpp"
#include "cisdex/contigs.hpp"

namespace cisdex::cli {

/// An identifier of a kind that is not indexed, such as esv123, or a variant on an absent contig.
struct Unknown {
  std::string text;
};

using Target = std::variant<Region, Variant, RsId, Unknown>;

/// Appends a command-line target, split by ALT. Throws InputError, with near names, if its contig
/// is not in the store.
void parse_target(std::string_view text, const Contigs& contigs, std::vector<Target>& targets);

/// Appends the regions of a BED file, in its order.
void read_region_file(const std::string& path, const Contigs& contigs, std::vector<Target>& targets,
                      Reporter& reporter);

/// Appends the rsIDs and variants of one line of a list, from any column. A line without any gives
/// its first word as Unknown.
void parse_id_line(std::string_view line, const Contigs& contigs, std::vector<Target>& targets);

}  // namespace cisdex::cli
