#include "builder/motifs/scanner.hpp"

#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "builder/motifs/thresholds.hpp"
#include "builder/util/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace cisdex::test {
namespace {

Motif random_motif(std::size_t length, Random& random) {
  Motif motif;
  const auto count = [&] { return std::pow(random.uniform(), 6); };
  while (motif.columns.size() < length) {
    motif.columns.push_back(smoothed({count(), count(), count(), count()}));
  }
  return motif;
}

std::vector<Motif> random_motifs() {
  Random random(1);
  std::vector<Motif> motifs = {random_motif(64, random), random_motif(1, random)};
  while (motifs.size() < 37) motifs.push_back(random_motif(4 + random.below(18), random));
  return motifs;
}

float naive_score(const Columns& weights, std::string site, bool reverse) {
  if (site.size() < weights.size() || site.find('N') != std::string::npos) return kNoSite;
  if (reverse) site = reverse_complement(site);
  float sum = 0;
  for (std::size_t i = 0; i < site.size(); ++i) sum += weights[i][base_of(site[i])];
  return sum;
}

/// Every place of every motif, in the order of MotifScanner::sites.
std::vector<MotifSite> naive_scan(const std::vector<Motif>& motifs, const std::string& letters) {
  std::vector<MotifSite> all;
  for (std::size_t motif = 0; motif < motifs.size(); ++motif) {
    const Columns weights = rounded(log_ratios(motifs[motif]));
    for (std::uint32_t at = 0; at < letters.size(); ++at) {
      for (const bool reverse : {false, true}) {
        all.push_back({at, static_cast<std::uint16_t>(motif), reverse,
                       naive_score(weights, letters.substr(at, weights.size()), reverse)});
      }
    }
  }
  return all;
}

TEST_CASE("The scanner agrees with a naive one on every instruction set") {
  const auto motifs = random_motifs();
  const std::string letters = random_letters(90, 1) + "N" + random_letters(4200, 2);
  const std::vector<Base> bases = Stretch::of_letters(letters).bases;
  const MotifScanner scanner = scanner_at(motifs, 0.003);
  const std::vector<MotifSite> all = naive_scan(motifs, letters);
  std::vector<MotifSite> matches = all;
  std::erase_if(matches,
                [&](const auto& site) { return site.score < scanner.threshold(site.motif); });
  REQUIRE(matches.size() > 500);
  const std::vector<MotifSite> near = scanner.near_sites(bases);

  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    CHECK(scanner.sites(bases) == matches);
    CHECK(scanner.near_sites(bases) == near);
    for (const Interval focus : {Interval{0, 4291}, {200, 200}, {85, 91}, {90, 91}, {4289, 4291}}) {
      std::vector<float> best(motifs.size(), kNoSite);
      for (const MotifSite& site : all) {
        if (site.begin < focus.end && site.begin + scanner.length(site.motif) > focus.begin &&
            site.score >= -128) {
          best[site.motif] = std::max(best[site.motif], site.score);
        }
      }
      CHECK(scanner.best_scores(bases, focus) == best);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("The scanner finds exactly the sites that match on either allele") {
  const auto motifs = random_motifs();
  const std::string letters = random_letters(50, 3) + "N" + random_letters(70, 4);
  const std::vector<Base> bases = Stretch::of_letters(letters).bases;
  const MotifScanner scanner = scanner_at(motifs, 0.003);
  using Match = std::tuple<int, std::uint32_t, bool, std::size_t, Base, float>;
  std::set<Match> expected;
  for (const MotifSite& site : naive_scan(motifs, letters)) {
    const Columns& weights = scanner.weights(site.motif);
    for (std::size_t i = 0; site.score != kNoSite && i < 3 * weights.size(); ++i) {
      std::string changed = letters.substr(site.begin, weights.size());
      const Base alt = alt_of_rank(base_of(changed[i / 3]), static_cast<int>(i % 3));
      changed[i / 3] = letter_of(alt);
      const float score = naive_score(weights, changed, site.reverse);
      if (std::max(score, site.score) >= scanner.threshold(site.motif)) {
        expected.emplace(site.motif, site.begin, site.reverse, site.begin + i / 3, alt, score);
      }
    }
  }
  std::set<Match> found;
  for (const MotifSite& site : scanner.near_sites(bases)) {
    const std::size_t before = found.size();
    scanner.for_each_substitution(site, bases, [&](std::size_t at, Base alt, float score) {
      found.emplace(site.motif, site.begin, site.reverse, at, alt, score);
    });
    REQUIRE(found.size() > before);
  }
  CHECK(expected.size() > 500);
  CHECK(found == expected);
}

TEST_CASE("A threshold has its p-value among all sequences") {
  Random random(2);
  const Columns weights = rounded(log_ratios(random_motif(7, random)));
  std::vector<float> scores(std::size_t{1} << 14);
  for (std::size_t code = 0; code < scores.size(); ++code) {
    for (std::size_t i = 0; i < 7; ++i) scores[code] += weights[i][code >> 2 * i & 3];
  }
  std::ranges::sort(scores, std::greater{});
  for (const int allowed : {3, 40, 900}) {
    // Sequences that tie with the first one too many are left out.
    const auto tied = std::ranges::find(scores, scores[allowed]);
    CHECK(threshold_at(weights, allowed / 16384.0) == *std::prev(tied));
  }
  CHECK(threshold_at(weights, 1e-9) == scores[0]);
}

TEST_CASE("A background threshold is a quantile of the windows' best scores") {
  const MotifScanner scanner(std::vector<Columns>{{{1, 0, 0, 0}, {0, 2, 0, 0}}});
  const std::vector<Base> bases = Stretch::of_letters("GGAACCACNN").bases;
  std::vector<std::span<const Base>> windows;
  for (std::size_t at = 0; at < bases.size(); at += 2) windows.emplace_back(&bases[at], 2);
  CHECK(background_thresholds(scanner, windows, 0) == std::vector{1.0F});
  CHECK(background_thresholds(scanner, windows, 0.5) == std::vector{2.0F});
  CHECK(background_thresholds(scanner, windows, 1) == std::vector{3.0F});
}

}  // namespace
}  // namespace cisdex::test
