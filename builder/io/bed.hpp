#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "builder/io/fields.hpp"
#include "builder/util/reporter.hpp"
#include "cisdex/contigs.hpp"

namespace cisdex {

class TextFile;

struct BedRow {
  Region region;
  Fields fields;  ///< All of the row's, the first three included.
  char separator = '\t';
};

struct BedOptions {
  /// Also take rows of a contig and a 1-based position, as tabix does.
  bool positions = false;
  /// Cut rows at the contig's end. Otherwise a row past it means another assembly: an error.
  bool clip = false;
  /// If set, is given each line that is passed over, such as the names of the columns.
  std::function<void(std::string_view)> heading = nullptr;
};

struct BedCounts {
  std::uint64_t rows = 0;           ///< Visited.
  std::uint64_t absent_contig = 0;  ///< Not visited, since the genome lacks their contig.
  std::string absent_name;          ///< One such contig.
};

/// Reads any BED-like file in file order, passing over `track`, `browser`, comment, blank, title
/// and column-name lines. Adds the file and line to any InputError that `visit` throws.
BedCounts read_bed(const std::string& path, const Contigs& contigs,
                   const std::function<void(const BedRow&)>& visit, const BedOptions& options = {});
/// The same for the rest of a file that is already open.
BedCounts read_bed(TextFile& file, const Contigs& contigs,
                   const std::function<void(const BedRow&)>& visit, const BedOptions& options = {});

/// Throws InputError if no row was on the genome; otherwise notes how many were not.
void check_rows(const std::string& path, const BedCounts& counts, Reporter& reporter);

}  // namespace cisdex
