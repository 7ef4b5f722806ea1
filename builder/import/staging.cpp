#include "builder/import/staging.hpp"

#include <limits>

#include "builder/genome/stored_genome.hpp"

namespace cisdex {
namespace {

/// The blocks already written, each as a staged record, with the late records after their own.
class BothPasses {
 public:
  BothPasses(const Snapshot& written, std::span<const TrackRecord> tracks, ExternalSorter& late)
      : late_(late) {
    for (const TrackRecord& track : tracks) {
      readers_.emplace_back(written, track.space(Content::kScores));
    }
    find_next(0);
  }

  template <typename Visit>
  void drain(const Visit& visit) {
    const auto catch_up = [&](std::uint64_t block) {
      for (; next_ <= block; find_next(next_ + 1)) {
        std::string record;
        ByteWriter out(record);
        out.fixed(kStoredBlockSlot);
        for (SpaceReader& reader : readers_) out.text(reader.get(next_));
        visit(next_, record);
      }
    };
    late_.drain([&](std::uint64_t block, std::string_view record) {
      catch_up(block);
      visit(block, record);
    });
    catch_up(kEnd - 1);
  }

 private:
  static constexpr std::uint64_t kEnd = std::numeric_limits<std::uint64_t>::max();

  void find_next(std::uint64_t from) {
    next_ = kEnd;
    for (SpaceReader& reader : readers_) {
      if (const auto entry = reader.seek(from)) next_ = std::min(next_, entry->index);
    }
  }

  ExternalSorter& late_;
  std::vector<SpaceReader> readers_;
  std::uint64_t next_ = kEnd;
};

}  // namespace

Staging::Staging(std::shared_ptr<const Snapshot> snapshot, std::span<TrackRecord> tracks,
                 Duplicates rule, std::string path)
    : snapshot_(std::move(snapshot)),
      reference_(stored_reference(snapshot_)),
      tracks_(tracks),
      rule_(rule),
      path_(std::move(path)),
      check_(path_, contigs()),
      filler_(*snapshot_, tracks, rule, path_),
      contigs_met_(contigs().size()),
      jumps_(snapshot_->layout()),
      late_(snapshot_->directory()) {}

bool Staging::in_time(std::uint64_t block) {
  if (!ordered_) return false;
  const ContigId contig = snapshot_->layout().region(block).contig;
  if (open_block_ && contig == snapshot_->layout().region(*open_block_).contig) {
    return block > *open_block_;
  }
  ordered_ = !contigs_met_[contig] && !jumps_.exhausted();
  contigs_met_[contig] = true;
  jumps_.step(block);
  return ordered_;
}

void Staging::route(RowBatch& batch, Records& complete) {
  check_.add(batch.drain([&](std::uint64_t block, std::string_view record) {
    if (block == open_block_) {
      open_record_ += record;
    } else if (in_time(block)) {
      if (open_block_) complete.add(*open_block_) += open_record_;
      open_block_ = block;
      open_record_ = record;
    } else {
      late_.add(block, record);
    }
  }));
}

void Staging::rewrite(std::vector<FileRecord> written, TrackFiller& filler) {
  Catalog catalog;
  catalog.contigs = contigs();
  catalog.files = std::move(written);
  const Snapshot first_pass(snapshot_->directory(), std::move(catalog), Access::kStreamed);
  BothPasses records(first_pass, tracks_, late_);
  work_through<TrackFiller::Job>(
      records, [&](auto& job) { filler.encode(job); }, [&](auto& job) { filler.write(job); });
}

std::vector<TrackCounts> Staging::finish(std::vector<FileRecord>& files) {
  TrackFiller::Job last;
  if (open_block_) last.records.add(*open_block_) += open_record_;
  filler_.encode(last);
  filler_.write(last);

  std::optional<TrackFiller> second;
  if (late_.size() > 0)
    rewrite(filler_.finish(), second.emplace(*snapshot_, tracks_, rule_, path_));
  TrackFiller& filler = second ? *second : filler_;
  std::ranges::move(filler.finish(), std::back_inserter(files));

  std::vector<TrackCounts> counts;
  for (std::size_t i = 0; i < tracks_.size(); ++i) {
    tracks_[i].distribution = filler.distribution(i).encode();
    counts.push_back(filler.counts(i));
    if (second) counts.back().conflicts += filler_.counts(i).conflicts;
  }
  return counts;
}

}  // namespace cisdex
