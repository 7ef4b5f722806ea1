#include "tools/cli/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace cisdex::cli {
namespace {

using Table = std::vector<std::vector<std::string>>;

/// Left-aligned columns after a blank line, or nothing for a table that is only its header.
std::string aligned(const Table& table) {
  if (table.size() == 1) return {};
  std::vector<std::size_t> widths(table[0].size());
  for (const auto& row : table) {
    for (std::size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text = "\n";
  for (const auto& row : table) {
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
      text += fmt::format("{:{}}  ", row[i], widths[i]);
    }
    text += row.back() + '\n';
  }
  return text;
}

std::string shortened(const std::string& allele) {
  constexpr std::size_t kShown = 12;
  if (allele.size() <= kShown) return allele;
  return fmt::format("{}...[{} bases]", allele.substr(0, kShown / 2), allele.size());
}

/// The score and its percentile, as `query` prints them.
std::array<std::string, 2> score_text(const Store& store, const Hit& hit, Track track) {
  const std::vector<Column> columns = make_columns(store, {{track}, true, false, {}});
  std::array<std::string, 2> texts;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    columns[i].append(hit, texts[i]);
    if (texts[i].empty()) texts[i].push_back('.');
  }
  return texts;
}

std::string direction(bool gained) { return gained ? "gained" : "lost"; }

void add_motifs(const Hit& hit, Track track, std::size_t top, Table& table) {
  const std::vector<MotifEffect> effects = hit.motifs(track);
  for (const auto& [motif, change] : std::span(effects).first(std::min(top, effects.size()))) {
    table.push_back({track.name(), motif->factor, motif->id, direction(change > 0),
                     fmt::format("{:+.1f}", change)});
  }
  if (effects.size() > top) {
    table.push_back({track.name(), fmt::format("and {} more", effects.size() - top)});
  }
}

void add_kmers(const StoredModel& stored, const Variant& variant, std::size_t top, Table& table) {
  std::vector<Contribution> parts = stored.trained.model->kmers(stored.around(variant), variant);
  // A k-mer that both alleles have, as in a repeat, counts only by how many more one has.
  std::map<std::string, std::pair<int, float>> net;
  for (const Contribution& part : parts) {
    net[part.label].first += part.gained ? 1 : -1;
    net[part.label].second += part.change;
  }
  parts.clear();
  for (const auto& [label, sum] : net) {
    if (sum.first != 0 && sum.second != 0) parts.push_back({label, sum.first > 0, sum.second});
  }
  std::ranges::stable_sort(parts, std::greater(),
                           [](const Contribution& part) { return std::abs(part.change); });
  for (const Contribution& part : std::span(parts).first(std::min(top, parts.size()))) {
    table.push_back({stored.trained.name, part.label, direction(part.gained),
                     fmt::format("{:+.3g}", part.change)});
  }
}

/// The store keeps no sites, but a site shows as a run of positions where SNVs weaken one motif.
std::vector<MutationMap::Site> weakened_sites(Cursor& cursor, const Region& region, Track track) {
  constexpr Position kMaxGap = 4;
  constexpr Position kMinLength = 4;
  struct Run {
    const MotifName* motif;
    Interval place;
    float loss;
  };
  std::vector<Run> runs;
  for (const Hit& hit : cursor.scan(region)) {
    const Position at = hit.variant().position;
    for (const MotifEffect& effect : hit.motifs(track)) {
      if (effect.change >= 0 || !hit.variant().is_snv()) continue;
      auto run = std::ranges::find_if(runs, [&](const Run& one) {
        return one.motif == effect.motif && at <= one.place.end + kMaxGap;
      });
      if (run == runs.end()) run = runs.insert(run, {effect.motif, {at, at}, 0});
      run->place.end = at + 1;
      run->loss -= effect.change;
    }
  }
  std::ranges::stable_sort(runs, std::greater(), &Run::loss);
  std::vector<MutationMap::Site> sites;
  for (const auto& [motif, place, loss] : runs) {
    if (place.end - place.begin >= kMinLength) sites.push_back({place, motif->factor});
  }
  return sites;
}

void add_sites(const OpenStore& open, std::span<const Track> tracks, const Region& region,
               MutationMap& map) {
  for (const Track track : tracks) {
    if (track.state().imported) continue;
    const Stretch stretch = open.model(track).genome.fetch(region);
    for (const Footprint& site : stretch.footprints.value_or(std::vector<Footprint>{})) {
      if (site.begin >= region.end || site.end <= region.begin) continue;
      map.sites.push_back({{site.begin, site.end}, site.motif});
    }
    map.sites_heading = "Footprints";
    if (!map.sites.empty()) return;
  }
  const auto named =
      std::ranges::find_if(tracks, [](Track track) { return !track.motifs().empty(); });
  if (named == tracks.end()) return;
  Cursor cursor = open.store().cursor();
  map.sites = weakened_sites(cursor, region, *named);
  map.sites_heading = fmt::format("Where SNVs weaken a motif, by {}", named->name());
}

std::string summary_of(const Store& store, const Hit& hit, Track track) {
  const auto [score, percentile] = score_text(store, hit, track);
  std::string text = fmt::format("{} {}, percentile {}", track.name(), score, percentile);
  const std::vector<MotifEffect> effects = hit.motifs(track);
  for (const auto& [motif, change] :
       std::span(effects).first(std::min<std::size_t>(effects.size(), 3))) {
    text += fmt::format("; {} {}", motif->factor, direction(change > 0));
  }
  return text;
}

}  // namespace

std::string heading_of(const Hit& hit, const Contigs& contigs) {
  const Variant& variant = hit.variant();
  const std::string ids = hit.ids();
  return fmt::format("{}:{} {}>{}{}", contigs[variant.contig].name, variant.position + 1,
                     shortened(variant.ref), shortened(variant.alt),
                     ids.empty() ? "" : " (" + ids + ")");
}

std::string explanation(const OpenStore& open, const Hit& hit, std::span<const Track> tracks,
                        std::size_t top) {
  Table scores = {{"Track", "Score", "Percentile"}};
  Table motifs = {{"Track", "Motif", "ID", "By ALT", "Change in log-odds"}};
  Table kmers = {{"Track", "K-mer", "By ALT", "Part of the score"}};
  for (const Track track : tracks) {
    const auto [score, percentile] = score_text(open.store(), hit, track);
    scores.push_back({track.name(), score, percentile});
    add_motifs(hit, track, top, motifs);
    if (!track.state().imported) add_kmers(open.model(track), hit.variant(), top, kmers);
  }
  const std::optional<Decimal> frequency = hit.frequency();
  return heading_of(hit, open.store().contigs()) + (frequency ? ", AF " + frequency->text() : "") +
         '\n' + aligned(scores) + aligned(motifs) + aligned(kmers);
}

MutationMap map_around(const OpenStore& open, const Hit& hit, std::span<const Track> tracks,
                       Position flank) {
  const Variant& variant = hit.variant();
  const Contigs& contigs = open.store().contigs();
  // Of a long deletion, only the start is drawn.
  const Position end = variant.position + std::min(std::ssize(variant.ref), flank) + flank;
  const Region region{variant.contig, std::max<Position>(0, variant.position - flank),
                      std::min(end, contigs[variant.contig].length)};
  MutationMap map;
  map.title = heading_of(hit, contigs);
  map.subtitle = summary_of(open.store(), hit, tracks[0]);
  map.track = tracks[0].name();
  map.variant = variant;
  map.begin = region.begin;
  map.columns.resize(region.size());
  Cursor cursor = open.store().cursor();
  for (const Hit& near : cursor.scan(region)) {
    const Variant& snv = near.variant();
    if (!snv.is_snv() || near.status() != Status::kOk) continue;
    MutationMap::Column& column = map.columns[snv.position - region.begin];
    column.ref = base_of(snv.ref[0]);
    column.scores[base_of(snv.alt[0])] = near.score(tracks[0]);
  }
  add_sites(open, tracks, region, map);
  return map;
}

}  // namespace cisdex::cli
