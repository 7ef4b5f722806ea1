#include <tbb/enumerable_thread_specific.h>

#include "tools/cli/commands/evaluate.hpp"
#include "tools/cli/open_store.hpp"

namespace cisdex::cli {
namespace {

std::optional<VariantScore> score_of(const Hit& hit, Track track) {
  const std::optional<float> value = hit.score(track);
  if (!value) return std::nullopt;
  VariantScore score{*value, {}};
  for (const MotifEffect& effect : hit.motifs(track)) {
    score.motifs.push_back(
        {static_cast<std::uint32_t>(effect.motif - track.motifs().data()), effect.change});
  }
  return score;
}

}  // namespace

ScoreColumns ScoredTable::store_scores(const VariantTable& table, Reporter& reporter) const {
  if (store_.empty() && !tracks_.empty()) throw UsageError("--tracks needs --store");
  if (store_.empty()) return {};
  const OpenStore opened(store_);
  const std::vector<Track> tracks = opened.store().tracks(tracks_);
  tbb::enumerable_thread_specific<Cursor> cursors([&] { return opened.cursor(); });
  ScoreSource source;
  source.contigs = &opened.store().contigs();
  for (const Track track : tracks) source.columns.push_back({track.name(), track.motifs()});
  source.score = [&](const Variant& variant) {
    const Hit hit = cursors.local().find(variant);
    ScoredVariant result{hit.status(), {}};
    for (const Track track : tracks) result.scores.push_back(score_of(hit, track));
    return result;
  };
  source.find = [&](RsId id) {
    std::vector<Variant> variants;
    for (const Hit& hit : cursors.local().find(id)) variants.push_back(hit.variant());
    return variants;
  };
  return score_table(table, place_, source, reporter);
}

}  // namespace cisdex::cli
