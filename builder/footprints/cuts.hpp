#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "builder/io/hts.hpp"
#include "builder/util/reporter.hpp"
#include "cisdex/contigs.hpp"

namespace cisdex {

struct ReadOptions {
  bool dnase = false;       ///< Cuts are the reads' first bases, with no Tn5 shift.
  bool shifted = false;     ///< The ends were already moved by +4 and -5, as in 10x's fragments.
  bool single_end = false;  ///< BED rows are reads with a strand, not fragments with two cuts.
  int min_quality = 30;     ///< Of a BAM record's mapping.
};

/// Where DNase or Tn5 cut, at two bytes a cut. Immutable, so threads may share it.
class Cuts {
 public:
  /// Pools BAM and SAM files, known by their names' endings, and BED files. Notes what it skips.
  /// Throws InputError if a file gives no cut or is from another assembly.
  Cuts(std::span<const std::string> paths, const ReadOptions& options, const Contigs& contigs,
       Reporter& reporter);

  std::uint64_t size() const { return size_; }

  /// Whether there is a cut in `region`, or within some 30 kb of it.
  bool covers(const Region& region) const;

  /// Replaces `bins` with the cuts in `window`, as twice their distance from its start, plus one
  /// on the reverse strand. If `flipped`, that is as seen from the other strand.
  void in_window(const Region& window, bool flipped, std::vector<std::uint16_t>& bins) const;

 private:
  void read_alignments(OwnedStream stream, const std::string& path, Reporter& reporter);
  void read_intervals(OwnedStream stream, const std::string& path, Reporter& reporter);
  /// Adds the cut at the 5' end of a read.
  void add(const Region& read, bool reverse);

  ReadOptions options_;
  const Contigs* contigs_;
  /// By contig, then block: twice the offset in the block, plus one on the reverse strand. Sorted.
  std::vector<std::vector<std::vector<std::uint16_t>>> blocks_;
  std::uint64_t size_ = 0;
};

}  // namespace cisdex
