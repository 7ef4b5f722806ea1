#include "cisdex/store.hpp"

#include <algorithm>

#include "cisdex/error.hpp"
#include "query/cursor_state.hpp"
#include "query/store_state.hpp"
#include "schema/text.hpp"

namespace cisdex {

detail::StoreState::StoreState(std::shared_ptr<const Snapshot> snapshot)
    : snapshot_(std::move(snapshot)), tracks_(catalog().tracks.size()) {
  for (std::size_t index = 0; index < tracks_.size(); ++index) {
    TrackState& track = tracks_[index];
    track.store = this;
    track.record = &catalog().tracks[index];
    track.index = index;
    track.imported = track.record->imported();
  }
}

Store Store::open(const std::string& path, Access access) {
  auto snapshot = Snapshot::open(path, access);
  snapshot->require_whole();
  return Store(std::make_shared<const detail::StoreState>(std::move(snapshot)));
}

Track Store::track(std::string_view name) const {
  return Track(state_->tracks()[state_->catalog().track_index(name)]);
}

std::vector<Track> Store::tracks(std::span<const std::string> names) const {
  std::vector<Track> chosen;
  for (const std::string& name : names) {
    if (std::ranges::count(chosen, name, &Track::name) == 0) chosen.push_back(track(name));
  }
  if (!names.empty()) return chosen;
  for (const detail::TrackState& state : state_->tracks()) chosen.emplace_back(state);
  return chosen;
}

Cursor Store::cursor(Scorer scorer) const {
  return Cursor(std::make_unique<detail::CursorState>(state_, std::move(scorer)));
}

Variant Store::variant(std::string_view text) const {
  if (auto variant = contigs().variant(text)) return *std::move(variant);
  throw InputError(quote(text) + " is not a variant such as 20:1000226:A:T");
}

const Contigs& Store::contigs() const { return state_->catalog().contigs; }
const std::vector<Region>& Store::built() const { return state_->catalog().built.list(); }
const std::vector<ContigSummary>& Store::summaries() const { return state_->catalog().summaries; }
const std::vector<InfoField>& Store::info_fields() const { return state_->catalog().info_fields; }
const std::vector<InputFile>& Store::inputs() const { return state_->catalog().inputs; }

}  // namespace cisdex
