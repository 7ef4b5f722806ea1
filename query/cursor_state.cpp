#include "query/cursor_state.hpp"

#include <algorithm>

#include "cisdex/error.hpp"
#include "schema/normalize.hpp"

namespace cisdex::detail {

CursorState::CursorState(std::shared_ptr<const StoreState> store, Scorer scorer)
    : store_(std::move(store)),
      snapshot_(*store_->snapshot()),
      scorer_(std::move(scorer)),
      bases_(snapshot_, {Content::kBases}),
      known_(snapshot_, {Content::kKnown}),
      ids_(snapshot_),
      readers_(store_->tracks().size()) {}

TrackReader& CursorState::reader(Track track) {
  if (track.state().store != store_.get()) [[unlikely]] {
    throw UsageError("track " + track.name() + " belongs to another open store");
  }
  std::unique_ptr<TrackReader>& reader = readers_[track.state().index];
  if (!reader) [[unlikely]] {
    reader = std::make_unique<TrackReader>(snapshot_, track, scorer_);
    used_readers_.push_back(reader.get());
  }
  return *reader;
}

Hit CursorState::find(Variant&& variant) {
  Hit hit(*this, std::move(variant), Status::kUnknownContig);
  const Catalog& catalog = snapshot_.catalog();
  const ContigId contig = hit.variant_.contig;
  if (contig >= catalog.contigs.size()) return hit;
  if (const Position at = hit.variant_.position; at >= 0 && at < catalog.contigs[contig].length) {
    for (const TrackReader* reader : used_readers_) reader->prefetch_near(contig, at);
    bases_.prefetch_near(contig, at);
    bases_.prefetch(contig, at);
    for (const TrackReader* reader : used_readers_) reader->prefetch(contig, at);
  }
  hit.status_ =
      normalize(hit.variant_, catalog.contigs[contig].length, [this, contig](Position at) {
        const bool inside = at < snapshot_.catalog().contigs[contig].length;
        return inside ? bases_.at(contig, at)[at % kBlockSize] : kN;
      });
  if (hit.status_ != Status::kOutsideContig &&
      !catalog.built.contains(contig, hit.variant_.position)) {
    hit.status_ = Status::kNotBuilt;
  } else if (hit.status_ == Status::kUnknownBase) {
    // A long deletion may run past the stored bases, though the build could check and score it.
    if (const Known* record = known(hit.variant_)) hit.status_ = record->status;
  }
  return hit;
}

void CursorState::find_at(std::uint64_t place, RsId asked, RsId current, std::vector<Hit>& hits) {
  const Region region = snapshot_.layout().region(place / kBlockSize);
  const Position position = region.begin + static_cast<Position>(place % kBlockSize);
  const KnownBlock& block = known_.at(region.contig, position);
  for (std::size_t i = block.lower_bound(position);
       i < block.size() && block.position(i) == position; ++i) {
    last_known_ = block[i];
    const std::vector<RsId> own = last_known_->rs_ids();
    const bool direct = std::ranges::count(own, asked) > 0;
    if (!direct &&
        std::ranges::none_of(own, [&](RsId id) { return ids_.current(id) == current; })) {
      continue;
    }
    hits.push_back({*this, last_known_->variant, last_known_->status});
    if (!direct) hits.back().found_by_ = asked;
  }
}

const Known* CursorState::known(const Variant& variant) {
  if (last_known_ && last_known_->variant == variant) return &*last_known_;
  const Contigs& contigs = snapshot_.catalog().contigs;
  if (variant.contig >= contigs.size() || variant.position < 0 ||
      variant.position >= contigs[variant.contig].length) {
    return nullptr;
  }
  const KnownBlock& block = known_.at(variant.contig, variant.position);
  for (std::size_t i = block.lower_bound(variant.position);
       i < block.size() && block.position(i) == variant.position; ++i) {
    last_known_ = block[i];
    if (last_known_->variant == variant) return &*last_known_;
  }
  return nullptr;
}

std::vector<Hit> CursorState::listed(const Region& region, Rows rows) {
  std::vector<Hit> hits;
  const KnownBlock& block = known_.at(region.contig, region.begin);
  for (std::size_t i = block.lower_bound(region.begin);
       i < block.size() && block.position(i) < region.end; ++i) {
    Known record = block[i];
    hits.push_back({*this, std::move(record.variant), record.status});
  }
  const std::size_t known_count = hits.size();
  for (const TrackState& track : store_->tracks()) {
    if (rows == Rows::kKnown || !track.imported) continue;
    for (const auto& other : reader(Track(track)).block(region.contig, region.begin).others()) {
      const Position position = round_down(region.begin, kBlockSize) + other.offset;
      if (position < region.begin || position >= region.end) continue;
      hits.push_back({*this,
                      {region.contig, position, std::string(other.ref), std::string(other.alt)},
                      Status::kOk});
    }
  }
  if (hits.size() > known_count) {
    std::ranges::stable_sort(hits, {}, &Hit::variant_);
    const auto same = [](const Hit& a, const Hit& b) { return a.variant_ == b.variant_; };
    hits.erase(std::unique(hits.begin(), hits.end(), same), hits.end());
  }
  return hits;
}

void CursorState::append_rows(const Region& region, std::span<const Hit> listed,
                              std::vector<Hit>& hits) {
  const BaseBlock& bases = bases_.at(region.contig, region.begin);
  for (Position position = region.begin; position < region.end; ++position) {
    const Base ref = bases[position % kBlockSize];
    for (int rank = 0; ref != kN && rank < kAlts; ++rank) {
      hits.push_back({*this,
                      {region.contig, position, std::string(1, letter_of(ref)),
                       std::string(1, letter_of(alt_of_rank(ref, rank)))},
                      Status::kOk});
    }
    for (; !listed.empty() && listed[0].variant_.position == position; listed = listed.subspan(1)) {
      const bool among_snvs = listed[0].status_ == Status::kOk && listed[0].variant_.is_snv();
      if (!among_snvs) hits.push_back(listed[0]);
    }
  }
}

}  // namespace cisdex::detail
