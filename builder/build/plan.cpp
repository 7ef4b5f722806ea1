#include "builder/build/plan.hpp"

#include <algorithm>

namespace cisdex {
namespace {

constexpr Position kChunkSize = 4 * kContextSize;
/// Each piece adds a file per track, and a store of few files opens quickly.
constexpr Position kMostPieces = 24;
constexpr Position kSmallestPiece = Position{1} << 24;

RegionSet with_margins(const Catalog& catalog) {
  std::vector<Region> regions;
  for (const Region& built : catalog.built.list()) {
    const Position length = catalog.contigs[built.contig].length;
    regions.push_back({built.contig,
                       round_down(std::max<Position>(built.begin - Plan::kMargin, 0), kContextSize),
                       std::min(round_up(built.end + Plan::kMargin, kContextSize), length)});
  }
  return RegionSet(std::move(regions));
}

}  // namespace

Plan::Plan(const Catalog& catalog) {
  const RegionSet stored = with_margins(catalog);
  const Position total = stored.size();
  const Position piece_size = std::max(total / kMostPieces, kSmallestPiece);
  std::vector<Region> own;
  Position before = 0;
  Position in_piece = piece_size;
  for (const Region& region : stored.list()) {
    for (const Region& chunk : cut(region, kChunkSize)) {
      const Position shard = before * catalog.shard_count / total + 1;
      before += chunk.size();
      if (shard != catalog.shard) continue;
      if (in_piece >= piece_size) {
        pieces.emplace_back();
        in_piece = 0;
      }
      pieces.back().push_back(chunk);
      in_piece += chunk.size();
      std::ranges::copy(catalog.built.within(chunk), std::back_inserter(own));
    }
  }
  regions = RegionSet(std::move(own));
}

}  // namespace cisdex
