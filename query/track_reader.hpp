#pragma once

#include <optional>
#include <vector>

#include "cisdex/cursor.hpp"
#include "schema/blocks/motif_block.hpp"
#include "store/readers.hpp"

namespace cisdex::detail {

/// One cursor's view of one track. Variants are normalised, and lie in built regions.
class TrackReader {
 public:
  /// `scorer`, which may be empty, must outlive it.
  TrackReader(const Snapshot& snapshot, Track track, const Scorer& scorer);

  const ScoreBlock& block(ContigId contig, Position position) {
    return scores_.at(contig, position);
  }

  void prefetch(ContigId contig, Position position) const { scores_.prefetch(contig, position); }
  void prefetch_near(ContigId contig, Position position) const {
    scores_.prefetch_near(contig, position);
  }

  /// As ScoreBlock holds it, but with a model track's absent SNVs as zero.
  std::optional<Decimal> stored(const Variant& variant) {
    if (!variant.is_snv()) return stored_other(variant);
    const auto score = block(variant.contig, variant.position).snv(slot_of(variant));
    return score || imported_ ? score : Decimal{};
  }

  std::vector<MotifChange> motifs(const Variant& variant);
  /// Those of the whole block that holds a position.
  const std::vector<SlotMotif>& block_motifs(ContigId contig, Position position);

 private:
  struct Other {
    std::size_t index;
    Decimal score;
  };

  std::optional<Other> find_other(const Variant& variant);
  std::optional<Decimal> stored_other(const Variant& variant);
  /// Null if the variant cannot be scored on the spot.
  const VariantScore* rescored(const Variant& variant);

  const Snapshot& snapshot_;
  Track track_;
  bool imported_;
  const Scorer& scorer_;
  BlockReader<ScoreBlock> scores_;
  SpaceReader motif_space_;
  std::optional<std::uint64_t> motif_block_;
  std::vector<SlotMotif> motifs_;
  std::optional<std::pair<Variant, VariantScore>> last_rescored_;
};

}  // namespace cisdex::detail
