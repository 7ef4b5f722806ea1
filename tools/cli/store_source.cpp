#include "tools/cli/store_source.hpp"

#include <tbb/enumerable_thread_specific.h>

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

ScoreSource store_source(const OpenStore& opened, const std::vector<Track>& tracks) {
  const auto cursors =
      std::make_shared<tbb::enumerable_thread_specific<Cursor>>([&] { return opened.cursor(); });
  ScoreSource source;
  source.contigs = &opened.store().contigs();
  for (const Track track : tracks) source.columns.push_back({track.name(), track.motifs()});
  source.score = [cursors, tracks](const Variant& variant) {
    const Hit hit = cursors->local().find(variant);
    ScoredVariant result{hit.status(), {}};
    for (const Track track : tracks) result.scores.push_back(score_of(hit, track));
    return result;
  };
  source.find = [cursors](RsId id) {
    std::vector<Variant> variants;
    for (const Hit& hit : cursors->local().find(id)) variants.push_back(hit.variant());
    return variants;
  };
  return source;
}

}  // namespace cisdex::cli
