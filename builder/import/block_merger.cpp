#include "builder/import/block_merger.hpp"

#include <cmath>

#include "builder/import/staged_row.hpp"

namespace cisdex {

std::optional<Decimal> BlockMerger::settle(Track& track, Decimal kept, Decimal value) const {
  const double old = kept.value();
  const double next = value.value();
  if (old == next) return kept;
  ++track.counts.conflicts;
  if (rule_ == Duplicates::kError) return std::nullopt;
  // Of -1 and 1 the largest is 1, so that the input's order does not matter.
  const bool larger = std::pair(std::abs(next), next) > std::pair(std::abs(old), old);
  const bool replaces = (rule_ == Duplicates::kLargest && larger) ||
                        (rule_ == Duplicates::kMax && next > old) ||
                        (rule_ == Duplicates::kMin && next < old);
  return replaces ? value : kept;
}

std::optional<BlockMerger::Conflict> BlockMerger::merge_other(Position offset, ByteReader& in) {
  ByteReader values = in;
  Decimal value;
  for (std::size_t i = 0; i < tracks_.size(); ++i) StagedValue::read(in, value);
  const OtherKey key{offset, in.text(), in.text()};
  for (Track& track : tracks_) {
    if (!StagedValue::read(values, value)) continue;
    Decimal& kept = track.others.try_emplace(key, value).first->second;
    const std::optional<Decimal> settled = settle(track, kept, value);
    if (!settled) return Conflict{offset, kept, value};
    kept = *settled;
  }
  return std::nullopt;
}

void BlockMerger::load(ByteReader& in) {
  for (Track& track : tracks_) {
    const ScoreBlock block(in.text());
    block.values(track.snvs);
    for (const ScoreBlock::Other& other : block.others()) {
      track.others.emplace(OtherKey{other.offset, other.ref, other.alt}, other.score);
    }
  }
}

std::optional<BlockMerger::Conflict> BlockMerger::merge(std::string_view record) {
  const std::span<Track> tracks = tracks_;
  for (ByteReader in(record); !in.empty();) {
    const std::size_t slot = in.fixed<std::uint16_t>();
    if (slot >= kBlockSlots) [[unlikely]] {
      ByteReader rest = in;  // a copy, so that `in` can stay in registers
      if (slot == kStoredBlockSlot) {
        load(rest);
      } else if (auto conflict = merge_other(static_cast<Position>(slot - kBlockSlots), rest)) {
        return conflict;
      }
      in = rest;
      continue;
    }
    for (Track& track : tracks) {
      Decimal value;
      if (!StagedValue::read(in, value)) continue;
      if (track.snvs.present.contains(slot)) [[unlikely]] {
        const std::optional<Decimal> settled = settle(track, track.snvs[slot], value);
        if (!settled) return Conflict{static_cast<Position>(slot / kAlts), track.snvs[slot], value};
        value = *settled;
      }
      track.snvs.set(slot, value);
    }
  }
  return std::nullopt;
}

std::vector<std::string> BlockMerger::take() {
  std::vector<std::string> blocks;
  for (Track& track : tracks_) {
    std::vector<ScoreBlock::Other> others;
    for (const auto& [key, value] : track.others) {
      others.push_back({std::get<0>(key), std::get<1>(key), std::get<2>(key), value});
      track.other_scores.add(value.value());
    }
    blocks.push_back(ScoreBlock::encode(track.snvs, others));
    // In two loops, so that a count does not wait for the division that gives its bin.
    std::array<double, kBlockSlots> scores;
    std::size_t count = 0;
    track.snvs.present.for_each(
        [&](std::size_t slot) { scores[count++] = track.snvs[slot].value(); });
    for (const double score : std::span(scores).first(count)) track.snv_scores.add(score);
    track.counts.values += count + others.size();
    track.snvs.present = {};
    track.others.clear();
  }
  return blocks;
}

}  // namespace cisdex
