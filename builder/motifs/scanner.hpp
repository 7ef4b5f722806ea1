#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "builder/motifs/motif.hpp"
#include "builder/motifs/scan_kernel.hpp"

namespace cisdex {

/// Weights are rounded to whole steps of one over this, so sums of them are exact in a float.
inline constexpr float kMotifSteps = 128;
/// The best score where no site fits.
inline constexpr float kNoSite = -std::numeric_limits<float>::infinity();

struct MotifSite {
  std::uint32_t begin = 0;  ///< The offset of its leftmost base in the bases scanned.
  std::uint16_t motif = 0;
  bool reverse = false;
  float score = 0;

  friend bool operator==(const MotifSite&, const MotifSite&) = default;
};

/// Scores many motifs on both strands at once. A site's score is the sum of its bases' weights.
/// A site that covers N, overhangs the bases or scores under -128 does not exist. Results are the
/// same on every processor. Immutable, so threads may share it.
class MotifScanner {
 public:
  /// Takes one matrix per motif, such as its log_ratios(), and for finding sites one threshold per
  /// motif. Throws InputError for a matrix whose positive weights could sum past 100.
  explicit MotifScanner(std::span<const Columns> weights, std::span<const float> thresholds = {});

  std::size_t size() const { return thresholds_.size(); }
  /// The most columns that a motif has.
  Position longest() const { return longest_; }
  /// As rounded, and in the order of the bases scanned.
  const Columns& weights(std::size_t motif, bool reverse = false) const {
    return strand(motif, reverse).weights;
  }
  Position length(std::size_t motif) const { return std::ssize(weights(motif)); }
  float threshold(std::size_t motif) const { return thresholds_[motif]; }

  /// The score of the one site whose leftmost base is `first`, or kNoSite.
  float score(std::size_t motif, bool reverse, const Base* first) const;

  /// Each motif's best score, or kNoSite.
  std::vector<float> best_scores(std::span<const Base> bases) const;
  /// The same among sites that overlap the offsets `focus`, or that span it if it is empty.
  std::vector<float> best_scores(std::span<const Base> bases, Interval focus) const;

  /// The sites that reach their threshold, by motif, then position, the forward strand first.
  std::vector<MotifSite> sites(std::span<const Base> bases) const { return find(bases, false); }
  /// Those, and exactly the sites that one substitution would lift to it, with their REF scores.
  std::vector<MotifSite> near_sites(std::span<const Base> bases) const { return find(bases, true); }

  /// For one of near_sites(bases), calls `visit(offset, alt, alt_score)` with every substitution
  /// in it for which the site reaches its threshold on either allele.
  template <typename Visit>
  void for_each_substitution(const MotifSite& site, std::span<const Base> bases,
                             Visit&& visit) const {
    const Strand& matrix = strand(site.motif, site.reverse);
    const Base* first = bases.data() + site.begin;
    const float needed = thresholds_[site.motif] - site.score;
    std::uint64_t columns = 0;
    for (std::size_t i = 0; i < matrix.gains.size(); ++i) {
      columns |= std::uint64_t{matrix.gains[i][first[i]] >= needed} << i;
    }
    for (; columns != 0; columns &= columns - 1) {
      const auto i = static_cast<std::uint32_t>(std::countr_zero(columns));
      const std::array<float, 4>& column = matrix.weights[i];
      const float ref = column[first[i]];
      unsigned alts = 0;
      for (Base base = 0; base < 4; ++base) {
        alts |= static_cast<unsigned>(std::max(column[base], ref) >= ref + needed) << base;
      }
      for (alts &= ~(1U << first[i]); alts != 0; alts &= alts - 1) {
        const auto alt = static_cast<Base>(std::countr_zero(alts));
        visit(site.begin + i, alt, site.score - ref + column[alt]);
      }
    }
  }

 private:
  struct Strand {
    Columns weights;
    Columns gains;  ///< The column's best weight less this base's.
  };

  const Strand& strand(std::size_t motif, bool reverse) const {
    return strands_[2 * motif + (reverse ? 1 : 0)];
  }
  void add_group(std::span<const std::uint32_t> lanes);
  std::vector<MotifSite> find(std::span<const Base> bases, bool near) const;

  std::vector<Strand> strands_;
  std::vector<float> thresholds_;
  std::vector<std::uint32_t> lanes_;  ///< The index in strands_ of each lane of each group.
  std::vector<scan::Group> groups_;
  Position longest_ = 0;
};

/// `weights` as a scanner holds them: rounded, and no lower than -20.
Columns rounded(Columns weights);

}  // namespace cisdex
