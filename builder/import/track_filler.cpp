#include "builder/import/track_filler.hpp"

#include <fmt/format.h>

#include "builder/io/text_file.hpp"

namespace cisdex {

bool ContigJumps::step(std::uint64_t block) {
  const ContigId contig = layout_->region(block).contig;
  const std::optional<ContigId> last = std::exchange(contig_, contig);
  if (!last || contig == *last || contig == *last + 1 || exhausted()) return false;
  ++count_;
  return true;
}

TrackFiller::TrackFiller(const Snapshot& snapshot, std::span<const TrackRecord> tracks,
                         Duplicates rule, const std::string& path)
    : snapshot_(snapshot), path_(path), mergers_(tracks.size(), rule), jumps_(snapshot.layout()) {
  for (const TrackRecord& track : tracks) {
    tables_.emplace_back(snapshot.directory(), track.space(Content::kScores));
  }
}

void TrackFiller::encode(Job& job) {
  BlockMerger& merger = mergers_.local();
  const auto close_block = [&] {
    if (!job.blocks.empty()) job.blocks.back().second = merger.take();
  };
  job.records.drain([&](std::uint64_t block, std::string_view record) {
    if (job.blocks.empty() || job.blocks.back().first != block) {
      close_block();
      job.blocks.emplace_back().first = block;
    }
    const auto conflict = merger.merge(record);
    if (!conflict) return;
    const Region region = snapshot_.layout().region(block);
    fail_at(
        path_, 0,
        fmt::format(
            "a variant at {}:{} has the values {} and {}; choose between them with --duplicates",
            snapshot_.catalog().contigs[region.contig].name, region.begin + conflict->offset + 1,
            conflict->kept.text(), conflict->value.text()));
  });
  close_block();
}

void TrackFiller::write(Job& job) {
  for (const auto& [block, values] : job.blocks) {
    if (jumps_.step(block)) close_files();
    for (std::size_t i = 0; i < tables_.size(); ++i) tables_[i].put(block, values[i]);
  }
  job.blocks.clear();
}

void TrackFiller::close_files() {
  for (TableWriter& table : tables_) table.finish(files_);
}

std::vector<FileRecord> TrackFiller::finish() {
  close_files();
  return std::move(files_);
}

TrackCounts TrackFiller::counts(std::size_t track) const {
  TrackCounts counts;
  for (const BlockMerger& merger : mergers_) {
    counts.values += merger.counts(track).values;
    counts.conflicts += merger.counts(track).conflicts;
  }
  return counts;
}

Distribution TrackFiller::distribution(std::size_t track) const {
  Distribution distribution;
  for (const BlockMerger& merger : mergers_) merger.snv_scores(track).add_to(distribution);
  if (distribution.count() > 0) return distribution;
  for (const BlockMerger& merger : mergers_) merger.other_scores(track).add_to(distribution);
  return distribution;
}

}  // namespace cisdex
