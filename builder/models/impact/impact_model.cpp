#include "builder/models/impact/impact_model.hpp"

#include <algorithm>
#include <cmath>

#include "builder/genome/haplotypes.hpp"
#include "builder/models/impact/context_weight.hpp"

namespace cisdex::impact {
namespace {

using odds::kAlleles;
using odds::kBlock;

/// A motif is reported if its occupancy changes by this much, and it gives this share of the
/// variant's change in logit. Two at most are.
constexpr float kMinOccupancyChange = 0.5F;
constexpr float kMinShare = 0.2F;
constexpr std::size_t kMaxReported = 2;

}  // namespace

ImpactModel::ImpactModel(WindowModel windows, KmerTable table, const Calibration& calibration)
    : windows_(std::move(windows)),
      bank_(windows_.factors),
      table_(std::move(table)),
      calibration_(calibration) {
  traits_.meaning =
      "Predicted effect on open chromatin from refined motifs, gapped k-mers and nearby peaks; "
      "positive means ALT opens";
  traits_.flank = std::max<Position>(odds::kFlank, table_.flank());
  traits_.uses_context = true;
  for (const Factor& factor : windows_.factors) traits_.motifs.push_back(factor.name);
}

std::vector<MotifChange> ImpactModel::main_motifs(Row ref, Row alt, float change) const {
  const auto share = [&](const MotifChange& motif) {
    return windows_.factors[motif.motif].weight * motif.change / change;
  };
  std::vector<MotifChange> motifs;
  for (std::uint32_t i = 0; i < windows_.factors.size(); ++i) {
    const MotifChange motif{i, at(alt, i) - at(ref, i)};
    if (std::abs(motif.change) >= kMinOccupancyChange && share(motif) >= kMinShare) {
      motifs.push_back(motif);
    }
  }
  while (motifs.size() > kMaxReported) motifs.erase(std::ranges::min_element(motifs, {}, share));
  return motifs;
}

inline VariantScore ImpactModel::score_of(const Evidence& evidence, Row ref, Row alt,
                                          float context) const {
  const float effect = calibration_.effect(evidence);
  VariantScore result{context * std::copysign(std::log(1 + std::abs(effect)), effect), {}};
  if (std::abs(effect) > calibration_.notable) {
    result.motifs = main_motifs(ref, alt, calibration_.change(evidence));
  }
  return result;
}

void ImpactModel::score_snvs(const Stretch& stretch, Interval range, SnvScores& scores) const {
  table_.score_snvs(stretch, range, scores.values);
  scores.motifs.clear();
  std::vector<float> context(range.end - range.begin);
  context_weights(stretch, range.begin, context);

  const Base* bases = stretch.at(range.begin);
  const std::size_t width = bank_.groups().size();
  std::vector<odds::Lanes> rows;
  std::array<float, kBlock * kAlleles> logits{};
  for (std::size_t first = 0; first < context.size(); first += kBlock) {
    const std::span block(bases + first, std::min(kBlock, context.size() - first));
    if (std::ranges::count(block, kN) == std::ssize(block)) continue;
    bank_.snv_occupancies(block.data(), block.size(), rows);
    bank_.logits(rows, logits.data());
    for (std::size_t i = 0; i < block.size(); ++i) {
      for (std::size_t rank = 0; rank < kAlts && block[i] != kN; ++rank) {
        const std::size_t ref = i * kAlleles;
        const std::size_t alt = ref + 1 + rank;
        const auto slot = static_cast<std::uint32_t>(kAlts * (first + i) + rank);
        const VariantScore snv =
            score_of({logits[ref], logits[alt], scores.values[slot]}, {&rows[ref * width], width},
                     {&rows[alt * width], width}, context[first + i]);
        scores.values[slot] = snv.value;
        for (const MotifChange& motif : snv.motifs) scores.motifs.push_back({slot, motif});
      }
    }
  }
}

ImpactModel::Alleles ImpactModel::alleles(const Stretch& stretch, const Variant& variant) const {
  const Haplotypes both = haplotypes(stretch, variant, odds::kFlank);
  const Base ref = both.ref.bases[odds::kFlank];
  const Base alt = both.alt.bases[odds::kFlank];
  Alleles result;
  if (variant.ref.size() == 1 && variant.alt.size() == 1 && ref != alt && std::max(ref, alt) < kN) {
    // The same arithmetic as score_snvs(), so that the two agree to the bit.
    const auto width = std::ssize(bank_.groups());
    bank_.snv_occupancies(stretch.at(variant.position), 1, result.ref);
    const auto row = result.ref.begin() + (1 + alt_rank(ref, alt)) * width;
    result.alt.assign(row, row + width);
    result.ref.resize(width);
  } else {
    odds::Sites sites;
    lay_out(both.ref.bases, sites);
    result.ref = bank_.occupancies(sites);
    lay_out(both.alt.bases, sites);
    result.alt = bank_.occupancies(sites);
  }
  result.evidence = {bank_.logit(result.ref), bank_.logit(result.alt),
                     table_.score(stretch, variant)};
  result.context = context_weight(stretch, both.core);
  return result;
}

VariantScore ImpactModel::score(const Stretch& stretch, const Variant& variant) const {
  const Alleles both = alleles(stretch, variant);
  return score_of(both.evidence, both.ref, both.alt, both.context);
}

std::vector<Contribution> ImpactModel::kmers(const Stretch& stretch, const Variant& variant) const {
  const Alleles both = alleles(stretch, variant);
  const float change = calibration_.change(both.evidence);
  if (change == 0) return {};
  const float scale = score_of(both.evidence, both.ref, both.alt, both.context).value / change;
  std::vector<Contribution> parts = table_.kmers(stretch, variant);
  for (Contribution& part : parts) part.change *= calibration_.kmer_weight * scale;
  return parts;
}

float ImpactModel::classify(const Stretch& window) const {
  odds::Sites sites;
  lay_out_window(window.bases, sites);
  return bank_.logit(bank_.occupancies(sites)) +
         windows_.composition_logit(composition_of(window.bases)) +
         calibration_.window_weight * table_.mean_weight(window);
}

void ImpactModel::save(ByteWriter& out) const {
  windows_.save(out);
  table_.save(out);
  calibration_.save(out);
}

}  // namespace cisdex::impact
