#include "builder/cobind/pairs.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

namespace cisdex {
namespace {

void count(const LabelledVariant& variant, const CobindOptions& options, Fourfold& cells) {
  if (std::abs(variant.score) >= options.min_score) {
    ++(variant.qtl ? cells.a : cells.b);
  } else {
    ++(variant.qtl ? cells.c : cells.d);
  }
}

Enrichment test(const Fourfold& table) { return {log10_odds_ratio(table), fisher_exact(table)}; }

/// The first row of the pair's cells against that of the other variants.
Enrichment test_rows(const Fourfold& pair, const Fourfold& all) {
  const std::int64_t top = pair.a + pair.b;
  const std::int64_t bottom = pair.c + pair.d;
  return test({top, bottom, all.a + all.b - top, all.c + all.d - bottom});
}

Fourfold transposed(const Fourfold& table) { return {table.a, table.c, table.b, table.d}; }

void control_fdr(std::vector<MotifPair>& pairs, Enrichment MotifPair::*kind, double fdr) {
  std::vector<double> p_values;
  p_values.reserve(pairs.size());
  for (const MotifPair& pair : pairs) p_values.push_back((pair.*kind).p);
  const std::vector<double> q_values = benjamini_hochberg(p_values);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    (pairs[i].*kind).q = q_values[i];
    (pairs[i].*kind).significant = q_values[i] <= fdr && q_values[i] < 1;
  }
}

}  // namespace

std::string_view MotifPair::agreement() const {
  if (!validated.significant) return predicted.significant ? "predicted_only" : ".";
  if (!predicted.significant) return "validated_only";
  return (predicted.log10_odds_ratio > 0) == (validated.log10_odds_ratio > 0) ? "yes" : "no";
}

Cobinding test_pairs(std::span<const LabelledVariant> variants, const CobindOptions& options) {
  Cobinding result;
  std::vector<std::vector<const LabelledVariant*>> by_motif;
  for (const LabelledVariant& variant : variants) {
    if (!variant.motifs.empty()) count(variant, options, result.cells);
    for (const std::size_t motif : variant.motifs) {
      if (motif >= by_motif.size()) by_motif.resize(motif + 1);
      by_motif[motif].push_back(&variant);
    }
  }

  const auto motifs = static_cast<std::uint32_t>(by_motif.size());
  std::vector<std::vector<MotifPair>> by_first(motifs);
  tbb::parallel_for(std::uint32_t{0}, motifs, [&](std::uint32_t first) {
    std::vector<Fourfold> partners(motifs);
    for (const LabelledVariant* variant : by_motif[first]) {
      for (const std::uint32_t second : variant->motifs) count(*variant, options, partners[second]);
    }
    for (std::uint32_t second = first + 1; second < motifs; ++second) {
      const Fourfold& cells = partners[second];
      if (cells.a + cells.b + cells.c + cells.d < options.min_count) continue;
      by_first[first].push_back({first, second, cells, test_rows(cells, result.cells),
                                 test_rows(transposed(cells), transposed(result.cells)),
                                 test(cells)});
    }
  });

  for (const auto& pairs : by_first)
    result.pairs.insert(result.pairs.end(), pairs.begin(), pairs.end());
  for (const auto kind : {&MotifPair::predicted, &MotifPair::validated, &MotifPair::within}) {
    control_fdr(result.pairs, kind, options.fdr);
  }
  std::ranges::stable_sort(result.pairs, {}, [](const MotifPair& pair) {
    return std::min(pair.predicted.p, pair.validated.p);
  });
  return result;
}

std::string pair_table(std::span<const MotifPair> pairs, std::span<const MotifName> motifs) {
  std::string text = "#motif1\tfactor1\tmotif2\tfactor2\thigh_qtl\thigh_other\tlow_qtl\tlow_other";
  for (const std::string_view kind : {"predicted", "validated", "within"}) {
    text += fmt::format("\t{0}_log10_or\t{0}_p\t{0}_q", kind);
  }
  text += "\tagree\n";
  for (const MotifPair& pair : pairs) {
    for (const std::uint32_t motif : {pair.first, pair.second}) {
      text += fmt::format("{}\t{}\t", motifs[motif].id, motifs[motif].factor);
    }
    text += fmt::format("{}\t{}\t{}\t{}", pair.cells.a, pair.cells.b, pair.cells.c, pair.cells.d);
    for (const Enrichment& test : {pair.predicted, pair.validated, pair.within}) {
      text += std::isnan(test.log10_odds_ratio) ? "\t."
                                                : fmt::format("\t{:.3f}", test.log10_odds_ratio);
      text += fmt::format("\t{:.3g}\t{:.3g}", test.p, test.q);
    }
    text += fmt::format("\t{}\n", pair.agreement());
  }
  return text;
}

}  // namespace cisdex
