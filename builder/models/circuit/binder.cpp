#include "builder/models/circuit/binder.hpp"

#include "builder/footprints/open_sequence.hpp"
#include "builder/motifs/thresholds.hpp"
#include "schema/limits.hpp"

namespace cisdex::circuit {
namespace {

Interval widened(Interval interval, Position margin) {
  return {interval.begin - margin, interval.end + margin};
}

/// Also true if `a` spans an empty `b`.
bool overlap(Interval a, Interval b) { return a.begin < b.end && a.end > b.begin; }

bool is_open(const Stretch& stretch, Interval site) {
  if (!stretch.open) return true;
  const auto open = std::ranges::lower_bound(*stretch.open, site.end, {}, &Interval::end);
  return open != stretch.open->end() && open->begin <= site.begin;
}

Ones distinct(Ones ones) {
  std::ranges::sort(ones);
  ones.erase(std::unique(ones.begin(), ones.end()), ones.end());
  return ones;
}

/// The best places of a motif in a footprint, or around one that is shorter than the motif. They
/// are offsets in the stretch.
std::vector<MotifSite> placements(const MotifScanner& scanner, const Stretch& stretch,
                                  std::uint16_t motif, const Footprint& footprint) {
  const Position flush_right = footprint.end - scanner.length(motif);
  std::vector<MotifSite> best;
  for (Position at = std::min(footprint.begin, flush_right);
       at <= std::max(footprint.begin, flush_right); ++at) {
    for (const bool reverse : {false, true}) {
      if (footprint.strand == (reverse ? '+' : '-')) continue;
      const float score = scanner.score(motif, reverse, stretch.at(at));
      if (score == kNoSite || (!best.empty() && score < best[0].score)) continue;
      if (!best.empty() && score > best[0].score) best.clear();
      best.push_back(
          {static_cast<std::uint32_t>(at - stretch.region.begin), motif, reverse, score});
    }
  }
  return best;
}

/// The file's REF may be either allele of the reference.
void add_given(const Stretch& stretch, std::uint16_t motif, const Footprint& footprint,
               SnvBindings& bindings) {
  const Base base = *stretch.at(footprint.snp);
  if (base == footprint.ref) {
    bindings.add(footprint.snp, alt_rank(base, footprint.alt),
                 {motif, Evidence::kGiven, footprint.ref_log_odds, footprint.alt_log_odds});
  } else if (base == footprint.alt) {
    bindings.add(footprint.snp, alt_rank(base, footprint.ref),
                 {motif, Evidence::kGiven, footprint.alt_log_odds, footprint.ref_log_odds});
  }
}

}  // namespace

Binder::Binder(Vocabulary vocabulary)
    : vocabulary_(std::move(vocabulary)),
      scanner_(log_ratios(vocabulary_.motifs), vocabulary_.thresholds),
      lookup_(vocabulary_.names()) {}

Position Binder::reach() const { return vocabulary_.flank + kMaxFootprintLength; }

std::vector<Binder::Named> Binder::named_in(const Stretch& stretch, Interval range) const {
  const std::vector<Footprint>& all = *stretch.footprints;
  std::vector<Named> found;
  for (auto at =
           std::ranges::lower_bound(all, range.begin - kMaxFootprintLength, {}, &Footprint::begin);
       at != all.end() && at->begin < range.end; ++at) {
    if (at->end <= range.begin) continue;
    if (const auto motif = lookup_.find(at->motif)) found.push_back({*motif, &*at});
  }
  std::ranges::sort(found, std::greater{}, &Named::motif);
  return found;
}

Ones Binder::in_window(const Stretch& window) const {
  const Interval whole{window.region.begin, window.region.end};
  Ones ones;
  if (window.footprints) {
    for (const Named named : named_in(window, whole)) ones.push_back(named.motif);
  } else {
    for (const MotifSite& site : scanner_.sites(OpenSequence(window, whole).bases())) {
      ones.push_back(site.motif);
    }
  }
  return distinct(std::move(ones));
}

void Binder::at_snvs(const Stretch& stretch, SnvBindings& bindings) const {
  const Interval near = widened(bindings.range(), vocabulary_.flank);
  if (stretch.footprints) {
    for (const Named named : named_in(stretch, near)) add_footprint(stretch, named, bindings);
  } else if (scanner_.size() > 0) {
    add_matches(stretch, widened(near, scanner_.longest() - 1), bindings);
  }
}

void Binder::add_matches(const Stretch& stretch, Interval range, SnvBindings& bindings) const {
  const OpenSequence open(stretch, range);
  const std::span<const Base> bases = open.bases();
  const std::vector<MotifSite> sites = scanner_.near_sites(bases);
  for (std::size_t i = sites.size(); i-- > 0;) {
    const MotifSite& site = sites[i];
    const Position begin = open.position(site.begin);
    scanner_.for_each_substitution(site, bases, [&](std::uint32_t offset, Base alt, float score) {
      bindings.add(begin + (offset - site.begin), alt_rank(bases[offset], alt),
                   {site.motif, Evidence::kMatrix, site.score, score});
    });
    if (vocabulary_.flank > 0 && site.score >= scanner_.threshold(site.motif)) {
      const Interval match{begin, begin + scanner_.length(site.motif)};
      bindings.add_nearby(widened(match, vocabulary_.flank), site.motif);
    }
  }
}

void Binder::add_footprint(const Stretch& stretch, Named named, SnvBindings& bindings) const {
  const Footprint& footprint = *named.footprint;
  const Interval place{footprint.begin, footprint.end};
  bindings.add_nearby(widened(place, vocabulary_.flank), named.motif);
  if (!overlap(place, bindings.range())) return;
  if (footprint.snp >= 0) add_given(stretch, named.motif, footprint, bindings);
  if (named.motif >= scanner_.size()) return;
  for (const MotifSite& site : placements(scanner_, stretch, named.motif, footprint)) {
    const Columns& weights = scanner_.weights(site.motif, site.reverse);
    const Position begin = stretch.region.begin + site.begin;
    for (Position at = std::max(begin, place.begin);
         at < std::min(begin + std::ssize(weights), place.end); ++at) {
      const Base ref = *stretch.at(at);
      for (int rank = 0; rank < kAlts; ++rank) {
        const float change = weights[at - begin][alt_of_rank(ref, rank)] - weights[at - begin][ref];
        bindings.add(at, rank, {site.motif, Evidence::kMatrix, site.score, site.score + change});
      }
    }
  }
}

std::vector<MotifChange> Binder::at_variant(const Stretch& stretch, const Variant& variant) const {
  if (!variant.is_snv()) return at_indel(stretch, variant);
  SnvBindings bindings;
  bindings.reset({variant.position, variant.position + 1});
  at_snvs(stretch, bindings);
  std::vector<MotifChange> motifs;
  bindings.for_each(alt_rank(base_of(variant.ref[0]), base_of(variant.alt[0])),
                    [&](MotifChange motif) { motifs.push_back(motif); });
  return motifs;
}

Ones Binder::near_core(const Stretch& stretch, const Haplotypes& both, Position flank) const {
  Ones ones;
  if (stretch.footprints) {
    for (const Named named : named_in(stretch, widened(both.core, flank)))
      ones.push_back(named.motif);
    return distinct(std::move(ones));
  }
  const Position margin = vocabulary_.flank + scanner_.longest();
  for (const Haplotype* allele : {&both.ref, &both.alt}) {
    const Interval core{both.core.begin, both.core.begin + std::ssize(allele->bases) - 2 * margin};
    const Position shift = both.core.end - core.end;
    for (const MotifSite& site : scanner_.sites(allele->bases)) {
      const Position begin = core.begin - margin + site.begin;
      const Position end = begin + scanner_.length(site.motif);
      // ALT's core has no place on the reference, so only a site's part outside it must be open.
      const Interval place =
          allele == &both.ref
              ? Interval{begin, end}
              : Interval{begin < core.begin ? begin : std::max(begin, core.end) + shift,
                         end > core.end ? end + shift : std::min(end, core.begin)};
      if (overlap({begin, end}, widened(core, flank)) && is_open(stretch, place)) {
        ones.push_back(site.motif);
      }
    }
  }
  return distinct(std::move(ones));
}

/// Sites on the two alleles do not pair up, so each motif's best over the core are compared.
std::vector<MotifChange> Binder::at_indel(const Stretch& stretch, const Variant& variant) const {
  const Position margin = vocabulary_.flank + scanner_.longest();
  const Haplotypes both = haplotypes(stretch, variant, margin);
  const Ones touched = near_core(stretch, both, 0);
  if (touched.empty()) return {};
  const auto best = [&](const Haplotype& allele) {
    return scanner_.best_scores(allele.bases, {margin, std::ssize(allele.bases) - margin});
  };
  const std::vector<float> ref = best(both.ref);
  const std::vector<float> alt = best(both.alt);
  std::vector<MotifChange> motifs;
  for (const std::uint16_t motif :
       vocabulary_.flank == 0 ? touched : near_core(stretch, both, vocabulary_.flank)) {
    const bool measured = motif < scanner_.size() && std::ranges::binary_search(touched, motif) &&
                          ref[motif] != kNoSite && alt[motif] != kNoSite;
    motifs.push_back({motif, measured ? alt[motif] - ref[motif] : 0});
  }
  return motifs;
}

}  // namespace cisdex::circuit
