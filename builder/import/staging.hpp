#pragma once

// The way of imported rows into tracks. Rows that come in the order of position, as nearly all do,
// are written as they come. Late rows wait on disk, and if there are any, the tracks are written a
// second time with them.

#include <memory>
#include <optional>
#include <string>

#include "builder/import/row_batch.hpp"
#include "builder/import/track_filler.hpp"

namespace cisdex {

class Staging {
 public:
  /// Fills `tracks`, which must outlive it. `path` names the input in messages.
  Staging(std::shared_ptr<const Snapshot> snapshot, std::span<TrackRecord> tracks, Duplicates rule,
          std::string path);

  const Contigs& contigs() const { return snapshot_->catalog().contigs; }

  /// Calls `next(part)` until it gives false, and `parse(part, batch)` for each on all threads.
  /// Throws InputError, also for an input of another assembly.
  template <typename Part, typename Next, typename Parse>
  void read(Next next, Parse parse) {
    struct Job : TrackFiller::Job {
      Part part;
      std::optional<RowBatch> batch;
    };
    run_pipeline<Job>([&](Job& job) { return next(job.part); },
                      [&](Job& job) {
                        if (!job.batch) job.batch.emplace(*snapshot_, *reference_, tracks_.size());
                        parse(job.part, *job.batch);
                      },
                      [&](Job& job) { route(*job.batch, job.records); },
                      [&](Job& job) { filler_.encode(job); },
                      [&](Job& job) { filler_.write(job); });
  }
  /// Of all the rows read. Throws InputError for an input of another assembly.
  const Tally& tally() const { return check_.finish(); }

  /// Gives the tracks their distributions, and adds their files to `files`.
  std::vector<TrackCounts> finish(std::vector<FileRecord>& files);

 private:
  /// Empties the batch, and adds the blocks that it completes to `complete`.
  void route(RowBatch& batch, Records& complete);
  /// Whether a block other than the open one can still be written at once.
  bool in_time(std::uint64_t block);
  /// Writes the late rows together with those in `written`.
  void rewrite(std::vector<FileRecord> written, TrackFiller& filler);

  std::shared_ptr<const Snapshot> snapshot_;
  std::shared_ptr<const Reference> reference_;
  std::span<TrackRecord> tracks_;
  Duplicates rule_;
  std::string path_;
  AssemblyCheck check_;

  TrackFiller filler_;
  std::optional<std::uint64_t> open_block_;  ///< The last that came in time. More rows may follow.
  std::string open_record_;
  std::vector<bool> contigs_met_;
  ContigJumps jumps_;
  bool ordered_ = true;  ///< False once a contig comes back; all rows are late from then on.
  ExternalSorter late_;
};

}  // namespace cisdex
