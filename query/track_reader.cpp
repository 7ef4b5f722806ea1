#include "query/track_reader.hpp"

#include <algorithm>

#include "query/store_state.hpp"

namespace cisdex::detail {

TrackReader::TrackReader(const Snapshot& snapshot, Track track, const Scorer& scorer)
    : snapshot_(snapshot),
      track_(track),
      imported_(track.state().imported),
      scorer_(scorer),
      scores_(snapshot, track.state().record->space(Content::kScores)),
      motif_space_(snapshot, track.state().record->space(Content::kMotifs)) {}

std::optional<TrackReader::Other> TrackReader::find_other(const Variant& variant) {
  const auto others = block(variant.contig, variant.position).others();
  for (std::size_t i = 0; i < others.size(); ++i) {
    if (others[i].offset == variant.position % kBlockSize && others[i].ref == variant.ref &&
        others[i].alt == variant.alt) {
      return Other{i, others[i].score};
    }
  }
  return std::nullopt;
}

const VariantScore* TrackReader::rescored(const Variant& variant) {
  if (imported_ || !scorer_) return nullptr;
  if (!last_rescored_ || last_rescored_->first != variant) {
    last_rescored_ = {variant, scorer_(track_, variant)};
  }
  return &last_rescored_->second;
}

std::optional<Decimal> TrackReader::stored_other(const Variant& variant) {
  if (const auto other = find_other(variant)) return other->score;
  const VariantScore* score = rescored(variant);
  if (score == nullptr) return std::nullopt;
  return Decimal{track_.state().codebook().encode(score->value)};
}

const std::vector<SlotMotif>& TrackReader::block_motifs(ContigId contig, Position position) {
  const std::uint64_t index = snapshot_.layout().block(contig, position);
  if (index != motif_block_) {
    motifs_ = decode_motifs(motif_space_.get(index), track_.motifs().size());
    motif_block_ = index;
  }
  return motifs_;
}

std::vector<MotifChange> TrackReader::motifs(const Variant& variant) {
  std::vector<MotifChange> changes;
  if (track_.motifs().empty()) return changes;
  std::size_t slot = 0;
  if (variant.is_snv()) {
    slot = slot_of(variant);
  } else if (const auto other = find_other(variant)) {
    slot = kBlockSlots + other->index;
  } else {
    if (const VariantScore* score = rescored(variant)) changes = score->motifs;
    for (MotifChange& motif : changes) motif.change = stored_change(motif.change);
    return changes;
  }
  const std::vector<SlotMotif>& all = block_motifs(variant.contig, variant.position);
  for (auto at = std::ranges::lower_bound(all, slot, {}, &SlotMotif::slot);
       at != all.end() && at->slot == slot; ++at) {
    changes.push_back(at->change);
  }
  return changes;
}

}  // namespace cisdex::detail
