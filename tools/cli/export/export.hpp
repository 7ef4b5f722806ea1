#pragma once

#include <string>
#include <vector>

#include "tools/cli/open_store.hpp"

namespace cisdex::cli {

struct ExportRequest {
  const OpenStore& store;
  std::vector<Region> regions;  ///< Built, sorted and apart.
  std::string output;
  bool force = false;
};

/// Writes the rows bgzipped, with a tabix index: .tbi, or .csi if a contig is too long for that.
void export_rows(const ExportRequest& request, const RowWriter& writer, Format format);

/// Writes, for each base, the score of its SNV that is farthest from zero.
void export_bigwig(const ExportRequest& request, Track track);

}  // namespace cisdex::cli
