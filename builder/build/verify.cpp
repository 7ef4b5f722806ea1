#include "builder/build/verify.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for_each.h>

#include <atomic>
#include <cmath>

#include "builder/build/sample.hpp"
#include "builder/models/stored_models.hpp"
#include "builder/util/random.hpp"
#include "schema/codebook.hpp"
#include "store/head.hpp"
#include "store/readers.hpp"

namespace cisdex {
namespace {

constexpr std::size_t kSnvsPerBlock = 10;

/// Some SNVs of the block that `region` starts in, and all its other variants, with their codes.
std::vector<std::pair<Variant, std::int64_t>> stored_codes(const Snapshot& snapshot,
                                                           const TrackRecord& track,
                                                           Region region) {
  const Position first = round_down(region.begin, kBlockSize);
  region.end = std::min(region.end, first + kBlockSize);
  BlockReader<BaseBlock> bases(snapshot, {Content::kBases});
  BlockReader<ScoreBlock> scores(snapshot, track.space(Content::kScores));
  const ScoreBlock& block = scores.at(region.contig, first);
  std::vector<std::pair<Variant, std::int64_t>> codes;
  Random random(region.begin);
  for (std::size_t i = 0; i < kSnvsPerBlock; ++i) {
    const auto position = static_cast<Position>(region.begin + random.below(region.size()));
    const Base ref = bases.at(region.contig, first)[position - first];
    if (ref == kN) continue;
    const Base alt = alt_of_rank(ref, static_cast<int>(random.below(kAlts)));
    const Variant snv{region.contig, position, {letter_of(ref)}, {letter_of(alt)}};
    codes.emplace_back(snv, block.snv(slot_of(snv)).value_or(Decimal{}).digits);
  }
  for (const ScoreBlock::Other& other : block.others()) {
    if (std::ssize(other.ref) > kBlockSize) continue;  // it may run past the stored bases
    codes.emplace_back(Variant{region.contig, first + other.offset, std::string(other.ref),
                               std::string(other.alt)},
                       other.score.digits);
  }
  return codes;
}

}  // namespace

std::uint64_t verify_files(const Snapshot& snapshot, Reporter& reporter) {
  std::vector<const Table*> tables;
  std::uint64_t total = 0;
  for (const auto& space : snapshot.spaces()) {
    for (const auto& table : space.second.list) {
      tables.push_back(table.get());
      total += table->record().size;
    }
  }
  std::atomic<std::uint64_t> done = 0;
  tbb::parallel_for_each(tables, [&](const Table* table) {
    table->verify();
    reporter.progress("Checking", done += table->record().size, total);
  });
  return total;
}

std::uint64_t verify_scores(const std::shared_ptr<const Snapshot>& snapshot, std::size_t samples) {
  const Catalog& catalog = snapshot->catalog();
  const std::vector<Region> regions = sample_blocks(catalog.built, samples / kSnvsPerBlock + 1);
  std::atomic<std::uint64_t> compared = 0;
  for (std::size_t index = 0; index < catalog.tracks.size(); ++index) {
    const TrackRecord& track = catalog.tracks[index];
    if (track.imported()) continue;
    const StoredModels models(snapshot);  // one model in memory at a time
    const StoredModel& model = models[index];
    const Codebook codebook(track.step);
    tbb::parallel_for_each(regions, [&](const Region& region) {
      for (const auto& [variant, code] : stored_codes(*snapshot, track, region)) {
        const double expected = model.score(variant).value;
        const double stored = codebook.value(code);
        ++compared;
        if (std::abs(stored - expected) <=
            std::max(0.51 * track.step.value(), 0.01 * std::abs(expected))) {
          continue;
        }
        throw_damaged(
            snapshot->directory(),
            fmt::format("track {} holds {:.4g} for {}:{}:{}:{}, but its model gives {:.4g}",
                        track.name, stored, catalog.contigs[variant.contig].name,
                        variant.position + 1, variant.ref, variant.alt, expected));
      }
    });
  }
  return compared;
}

}  // namespace cisdex
