#include "builder/import/track_filler.hpp"

#include <fmt/format.h>
#include <tbb/enumerable_thread_specific.h>

#include <cmath>
#include <map>
#include <tuple>

#include "builder/import/score_histogram.hpp"
#include "store/table_writer.hpp"

namespace cisdex {
namespace {

/// Offset, REF and ALT.
using OtherKey = std::tuple<Position, std::string, std::string>;

/// One track's values in the block at hand, and its counts over all the blocks it has met.
struct TrackBlock {
  std::vector<std::optional<Decimal>> snvs = std::vector<std::optional<Decimal>>(kBlockSlots);
  std::map<OtherKey, std::optional<Decimal>> others;
  ScoreHistogram histogram;
  TrackCounts counts;

  /// False for a conflict that the rule does not settle.
  bool settle(Decimal& kept, Decimal value, Duplicates rule) {
    const double old = kept.value();
    const double next = value.value();
    if (old == next) return true;
    ++counts.conflicts;
    // Of -1 and 1 the largest is 1, so that the input's order does not matter.
    const bool larger = std::pair(std::abs(next), next) > std::pair(std::abs(old), old);
    if ((rule == Duplicates::kLargest && larger) || (rule == Duplicates::kMax && next > old) ||
        (rule == Duplicates::kMin && next < old)) {
      kept = value;
    }
    return rule != Duplicates::kError;
  }

  /// Encodes the block, and starts an empty one.
  std::string take() {
    std::vector<ScoreBlock::Other> list;
    for (const auto& [key, value] : others) {
      if (value) list.push_back({std::get<0>(key), std::get<1>(key), std::get<2>(key), *value});
    }
    std::string bytes = ScoreBlock::encode(snvs, list);
    for (std::optional<Decimal>& value : snvs) {
      if (value) histogram.add(value->value());
      value.reset();
    }
    others.clear();
    return bytes;
  }
};

[[noreturn]] void fail_on_conflict(const Snapshot& snapshot, std::uint64_t block, std::size_t slot,
                                   Decimal kept, Decimal value) {
  const Region region = snapshot.layout().region(block);
  const auto offset = static_cast<Position>(slot < kBlockSlots ? slot / kAlts : slot - kBlockSlots);
  throw InputError(fmt::format(
      "a variant at {}:{} has the values {} and {}; choose between them with --duplicates",
      snapshot.catalog().contigs[region.contig].name, region.begin + offset + 1, kept.text(),
      value.text()));
}

void merge_run(const Snapshot& snapshot, std::uint64_t block, std::string_view run, Duplicates rule,
               std::vector<TrackBlock>& tracks) {
  const auto merge_values = [&](ByteReader& in, std::size_t slot, const auto& place_in) {
    for (TrackBlock& track : tracks) {
      Decimal value;
      if (!StagedValue::read(in, value)) continue;
      std::optional<Decimal>& kept = place_in(track);
      if (!kept) {
        kept.emplace(Decimal{value.digits, value.exponent});
        ++track.counts.values;
      } else if (!track.settle(*kept, value, rule)) {
        fail_on_conflict(snapshot, block, slot, *kept, value);
      }
    }
  };
  for (ByteReader in(run); !in.empty();) {
    const std::size_t slot = in.fixed<std::uint16_t>();
    if (slot < kBlockSlots) {
      merge_values(
          in, slot, [&](TrackBlock & track) -> auto& { return track.snvs[slot]; });
      continue;
    }
    ByteReader values = in;
    Decimal skipped;
    for (std::size_t i = 0; i < tracks.size(); ++i) StagedValue::read(in, skipped);
    const OtherKey key{slot - kBlockSlots, in.text(), in.text()};
    merge_values(
        values, slot, [&](TrackBlock & track) -> auto& { return track.others[key]; });
  }
}

struct Job {
  Records records;
  std::vector<std::pair<std::uint64_t, std::vector<std::string>>> blocks;  ///< A value per track.
};

}  // namespace

std::vector<TrackCounts> fill_tracks(Staging& staging, std::size_t track_count, Duplicates rule,
                                     Catalog& catalog) {
  const std::span<TrackRecord> records = std::span(catalog.tracks).last(track_count);
  std::vector<TableWriter> tables;
  for (const TrackRecord& record : records) {
    tables.emplace_back(staging.snapshot().directory(), record.space(Content::kScores));
  }
  tbb::enumerable_thread_specific<std::vector<TrackBlock>> threads(
      [&] { return std::vector<TrackBlock>(track_count); });
  const auto encode = [&](Job& job) {
    std::vector<TrackBlock>& tracks = threads.local();
    const auto close_block = [&] {
      if (job.blocks.empty()) return;
      for (TrackBlock& track : tracks) job.blocks.back().second.push_back(track.take());
    };
    job.records.drain([&](std::uint64_t block, std::string_view run) {
      if (job.blocks.empty() || job.blocks.back().first != block) {
        close_block();
        job.blocks.emplace_back().first = block;
      }
      merge_run(staging.snapshot(), block, run, rule, tracks);
    });
    close_block();
  };
  work_through<Job>(staging.sorter(), encode, [&](Job& job) {
    for (const auto& [block, values] : job.blocks) {
      for (std::size_t i = 0; i < track_count; ++i) tables[i].put(block, values[i]);
    }
    job.blocks.clear();
  });

  std::vector<TrackCounts> counts(track_count);
  for (std::size_t i = 0; i < track_count; ++i) {
    tables[i].finish(catalog.files);
    Distribution distribution;
    for (const std::vector<TrackBlock>& tracks : threads) {
      tracks[i].histogram.add_to(distribution);
      counts[i].values += tracks[i].counts.values;
      counts[i].conflicts += tracks[i].counts.conflicts;
    }
    records[i].distribution = distribution.encode();
  }
  return counts;
}

}  // namespace cisdex
