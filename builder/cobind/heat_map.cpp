#include "builder/cobind/heat_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "builder/plot/svg.hpp"
#include "schema/text.hpp"

namespace cisdex {
namespace {

constexpr double kCell = 15;
constexpr double kLabels = 130;
constexpr double kTitle = 70;
constexpr double kMinWidth = 560;
constexpr const char* kUntested = "#e6e6e6";

/// The motifs to show, each with its row, in the order of their factors' names.
std::map<std::uint32_t, double> rows_of(std::span<const MotifPair> pairs,
                                        std::span<const MotifName> motifs, std::size_t most) {
  std::vector<std::uint32_t> shown;
  for (const MotifPair& pair : pairs) {
    const std::size_t before = shown.size();
    for (const std::uint32_t motif : {pair.first, pair.second}) {
      if (std::ranges::count(shown, motif) == 0) shown.push_back(motif);
    }
    if (shown.size() > most) shown.resize(before);
  }
  std::ranges::stable_sort(shown, {},
                           [&](std::uint32_t motif) { return lower(motifs[motif].factor); });
  std::map<std::uint32_t, double> rows;
  for (const std::uint32_t motif : shown) rows.emplace(motif, static_cast<double>(rows.size()));
  return rows;
}

Point corner(double row, double column) { return {kLabels + column * kCell, kTitle + row * kCell}; }

void draw_cell(Svg& svg, Point at, const Enrichment& test, double limit, const std::string& name) {
  if (std::isnan(test.log10_odds_ratio)) return;
  const double share = test.log10_odds_ratio / limit;
  svg.rect(
      at, kCell, kCell, diverging_colour(share),
      fmt::format("{}: log10 odds ratio {:.2f}, q {:.2g}", name, test.log10_odds_ratio, test.q));
  if (test.significant) {
    svg.circle({at.x + kCell / 2, at.y + kCell / 2}, 2, std::abs(share) > 0.6 ? "white" : "black");
  }
}

}  // namespace

std::string pair_heat_map(std::span<const MotifPair> pairs, std::span<const MotifName> motifs,
                          std::size_t max_motifs, double fdr) {
  const std::map<std::uint32_t, double> rows = rows_of(pairs, motifs, max_motifs);
  std::vector<MotifPair> shown;
  double limit = 1;
  for (const MotifPair& pair : pairs) {
    if (!rows.contains(pair.first) || !rows.contains(pair.second)) continue;
    shown.push_back(pair);
    limit = std::max({limit, std::abs(pair.predicted.log10_odds_ratio),
                      std::abs(pair.validated.log10_odds_ratio)});
  }
  limit = std::ceil(2 * limit) / 2;

  const double side = kCell * static_cast<double>(rows.size());
  const double width = std::max(kMinWidth, kLabels + side + 30);
  Svg svg(width, kTitle + side + kLabels);
  svg.text({20, 24}, "Motif pairs disturbed together", {.size = 15, .bold = true});
  svg.text({20, 42}, "Above the diagonal: among high scores. Below: among validated QTLs.",
           {.size = 11});
  svg.text({20, 57},
           fmt::format("Dot: significant at {:g}% FDR. Grey: too few variants.", 100 * fdr),
           {.size = 11});
  svg.text({width - 90, 24}, "log10 odds ratio", {.size = 10, .anchor = Anchor::kMiddle});
  svg.colour_key({width - 150, 31}, 120, limit);

  svg.rect(corner(0, 0), side, side, kUntested);
  for (const MotifPair& pair : shown) {
    const auto [low, high] = std::minmax({rows.at(pair.first), rows.at(pair.second)});
    const std::string name =
        fmt::format("{} and {}", motifs[pair.first].factor, motifs[pair.second].factor);
    draw_cell(svg, corner(low, high), pair.predicted, limit, name + ", predicted");
    draw_cell(svg, corner(high, low), pair.validated, limit, name + ", validated");
  }
  svg.line(corner(0, 0), {kLabels + side, kTitle + side}, {.colour = "#555555"});
  for (const auto& [motif, row] : rows) {
    const Point at = corner(row + 0.75, row + 0.75);
    svg.text({kLabels - 5, at.y}, motifs[motif].factor, {.size = 10, .anchor = Anchor::kEnd});
    svg.text({at.x, kTitle + side + 5}, motifs[motif].factor,
             {.size = 10, .anchor = Anchor::kEnd, .rotation = -90});
  }
  return svg.document();
}

}  // namespace cisdex
