#pragma once

#include <tbb/enumerable_thread_specific.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "builder/import/block_merger.hpp"
#include "builder/util/sorted_work.hpp"
#include "store/snapshot.hpp"
#include "store/table_writer.hpp"

namespace cisdex {

/// Follows a series of blocks that ascends within each contig, whatever the contigs' order. A file
/// holds one range of blocks, so each jump to any contig but the next needs a new file.
class ContigJumps {
 public:
  explicit ContigJumps(const Layout& layout) : layout_(&layout) {}

  /// Whether this block starts a new file. The first few jumps do.
  bool step(std::uint64_t block);
  /// Whether the files are used up, so that blocks must ascend from here on.
  bool exhausted() const { return count_ == kMaxJumps; }

 private:
  static constexpr int kMaxJumps = 32;

  const Layout* layout_;
  std::optional<ContigId> contig_;
  int count_ = 0;
};

/// Writes staged records as the files of new tracks.
class TrackFiller {
 public:
  struct Job {
    Records records;  ///< All those of some blocks, a block's together.
    std::vector<std::pair<std::uint64_t, std::vector<std::string>>> blocks;  ///< Bytes per track.
  };

  /// The arguments must outlive it. `path` names the input in messages.
  TrackFiller(const Snapshot& snapshot, std::span<const TrackRecord> tracks, Duplicates rule,
              const std::string& path);

  /// Turns the job's records into blocks, on any thread. Throws InputError for a conflict under
  /// Duplicates::kError.
  void encode(Job& job);
  /// Takes the job's blocks, one job at a time, in an order that ContigJumps allows.
  void write(Job& job);
  std::vector<FileRecord> finish();

  TrackCounts counts(std::size_t track) const;
  /// Of the SNVs or, if there are none, of the other variants.
  Distribution distribution(std::size_t track) const;

 private:
  void close_files();

  const Snapshot& snapshot_;
  const std::string& path_;
  tbb::enumerable_thread_specific<BlockMerger> mergers_;
  ContigJumps jumps_;
  std::vector<TableWriter> tables_;
  std::vector<FileRecord> files_;
};

}  // namespace cisdex
