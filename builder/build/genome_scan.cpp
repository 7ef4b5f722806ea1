#include "builder/build/genome_scan.hpp"

#include <algorithm>

#include "builder/genome/haplotypes.hpp"
#include "builder/genome/stored_genome.hpp"
#include "builder/util/pipeline.hpp"
#include "schema/distribution.hpp"
#include "store/readers.hpp"
#include "store/table_writer.hpp"

namespace cisdex {
namespace {

struct Job {
  Chunk chunk;
  std::uint64_t snvs = 0;
  std::vector<std::string> bases;    ///< Per block.
  std::vector<std::string> context;  ///< Per kContextSize positions.
  std::vector<ScoredChunk> tracks;
};

std::vector<Variant> known_non_snvs(const Snapshot& snapshot, const Region& region) {
  std::vector<Variant> variants;
  BlockReader<KnownBlock> reader(snapshot, {Content::kKnown});
  for (Position begin = region.begin; begin < region.end; begin += kBlockSize) {
    const KnownBlock& block = reader.at(region.contig, begin);
    for (std::size_t i = 0; i < block.size(); ++i) {
      Known known = block[i];
      if (known.status == Status::kOk && !known.variant.is_snv()) {
        variants.push_back(std::move(known.variant));
      }
    }
  }
  return variants;
}

/// Reads what the models need, and leaves out of the ranges any N at their ends.
void load(const GenomeScan& scan, Job& job) {
  Chunk& chunk = job.chunk;
  Position flank = 0;
  for (const auto& track : scan.tracks)
    flank = std::max(flank, track.scorer.model().traits().flank);
  chunk.others = known_non_snvs(scan.snapshot, chunk.region);
  Region needed = widened(chunk.region, flank + 1);
  for (const Variant& variant : chunk.others) {
    needed.end = std::max(needed.end, surroundings(variant, flank).end);
  }
  chunk.stretch = scan.genome.fetch(needed);

  job.snvs = 0;
  chunk.ranges = scan.snapshot.catalog().built.within(chunk.region);
  for (Region& range : chunk.ranges) {
    while (range.size() > 0 && *chunk.stretch.at(range.begin) == kN) ++range.begin;
    while (range.size() > 0 && *chunk.stretch.at(range.end - 1) == kN) --range.end;
    const auto unknown = std::count(chunk.stretch.at(range.begin), chunk.stretch.at(range.end), kN);
    job.snvs += kAlts * (range.size() - unknown);
  }
  std::erase_if(chunk.ranges, [](const Region& range) { return range.size() == 0; });
}

void encode(const GenomeScan& scan, Job& job) {
  const Chunk& chunk = job.chunk;
  job.bases.clear();
  job.context.clear();
  if (scan.store_bases) {
    for (const Region& block : cut(chunk.region, kBlockSize)) {
      job.bases.push_back(
          BaseBlock::encode({chunk.stretch.at(block.begin), chunk.stretch.at(block.end)}));
    }
  }
  if (scan.store_context != 0) {
    for (const Region& piece : cut(chunk.region, kContextSize)) {
      job.context.push_back(encode_context(chunk.stretch, piece));
    }
  }
  job.tracks.resize(scan.tracks.size());
  for (std::size_t i = 0; i < job.tracks.size(); ++i)
    scan.tracks[i].scorer.score(chunk, job.tracks[i]);
}

void put_all(TableWriter& table, std::uint64_t index, const std::vector<std::string>& values,
             std::uint64_t step = 1) {
  for (std::size_t i = 0; i < values.size(); ++i) table.put(index + i * step, values[i]);
}

/// One track's files and counts for one piece.
class TrackOutput {
 public:
  TrackOutput(const std::string& directory, const TrackRecord& record, const Codebook& codebook)
      : codebook_(codebook),
        scores_(directory, record.space(Content::kScores)),
        motifs_(directory, record.space(Content::kMotifs)),
        counts_(2 * codebook.max_code() + 1) {}

  void take(std::uint64_t first_block, ScoredChunk& chunk) {
    put_all(scores_, first_block, chunk.scores);
    put_all(motifs_, first_block, chunk.motifs);
    for (std::size_t i = 0; i < counts_.size(); ++i)
      counts_[i] += std::exchange(chunk.counts[i], 0);
  }

  void finish(TrackRecord& record, std::vector<FileRecord>& files) {
    scores_.finish(files);
    motifs_.finish(files);
    Distribution distribution = Distribution::decode(record.distribution);
    for (std::int64_t i = 0; i < std::ssize(counts_); ++i) {
      if (counts_[i] == 0) continue;
      distribution.add(codebook_.value(i - codebook_.max_code()), counts_[i]);
      distribution.include(codebook_.decimal(i - codebook_.max_code()).value());
    }
    record.distribution = distribution.encode();
  }

 private:
  const Codebook& codebook_;
  TableWriter scores_;
  TableWriter motifs_;
  std::vector<std::uint64_t> counts_;
};

}  // namespace

void GenomeScan::write_piece(std::span<const Region> chunks, Catalog& catalog,
                             const std::function<void(Position)>& advance) const {
  const std::string& directory = snapshot.directory();
  TableWriter bases(directory, {Content::kBases});
  TableWriter context(directory, {Content::kContext, store_context});
  std::vector<TrackOutput> outputs;
  for (const Track& track : tracks) {
    outputs.emplace_back(directory, catalog.tracks[track.index], track.scorer.codebook());
  }
  run_pipeline<Job>(
      [&](Job& job) {
        if (chunks.empty()) return false;
        job.chunk.region = chunks.front();
        chunks = chunks.subspan(1);
        return true;
      },
      [&](Job& job) {
        load(*this, job);
        encode(*this, job);
      },
      [&](Job& job) {
        const Region& region = job.chunk.region;
        const std::uint64_t block = snapshot.layout().block(region.contig, region.begin);
        put_all(bases, block, job.bases);
        put_all(context, block, job.context, kContextSize / kBlockSize);
        for (std::size_t i = 0; i < outputs.size(); ++i) outputs[i].take(block, job.tracks[i]);
        if (store_bases) catalog.summaries[region.contig].snvs += job.snvs;
        advance(region.size());
      });
  bases.finish(catalog.files);
  context.finish(catalog.files);
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    outputs[i].finish(catalog.tracks[tracks[i].index], catalog.files);
  }
}

}  // namespace cisdex
