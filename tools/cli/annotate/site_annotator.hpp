#pragma once

#include <span>
#include <string>
#include <vector>

#include "builder/io/contig_lookup.hpp"
#include "builder/io/tally.hpp"
#include "builder/io/vcf.hpp"
#include "tools/cli/annotate/request.hpp"

namespace cisdex::cli {

/// The request's columns and then the reason: the INFO keys that annotation owns.
std::vector<Column> info_columns(const AnnotateRequest& request);

/// Makes the INFO values of VCF and BCF records. One per thread.
class SiteAnnotator {
 public:
  SiteAnnotator(const OpenStore& store, std::span<const Column> columns);

  /// For each column its values, one per ALT, or nothing if all are missing. They last until the
  /// next call. Counts the alleles in `tally`.
  const std::vector<std::string>& values(const VcfRecord& record, Tally& tally);

 private:
  std::span<const Column> columns_;
  Cursor cursor_;
  ContigLookup contig_;
  std::vector<std::string> values_;
};

}  // namespace cisdex::cli
