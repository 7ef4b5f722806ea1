#pragma once

// CENTIPEDE (Pique-Regi et al. 2011, Genome Res 21:447): a motif's sites are a mixture of bound
// and unbound ones, told apart by how many cuts lie around them and where.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace cisdex {

/// One match of a motif.
struct CandidateSite {
  float score = 0;
  /// Each cut's bin: twice its place in a window centred on the match, plus its strand.
  std::vector<std::uint16_t> cuts;
};

struct NegativeBinomial {
  double mean = 1;
  double size = 1;  ///< The variance is mean + mean^2 / size.

  /// The log of a count's probability, less the term that depends on the count alone.
  double log_weight(double count) const;
};

struct Centipede {
  /// The prior log-odds of being bound are linear in the motif's score.
  double intercept = 0;
  double slope = 0;
  NegativeBinomial bound;
  NegativeBinomial unbound;
  /// Per bin, the log of how much likelier a bound site's cut is there than an even spread.
  std::vector<double> profile;

  /// The probability that the site is bound.
  double posterior(const CandidateSite& site) const;
};

/// Fits by expectation-maximisation. Gives nullopt if the cuts are too few to support a fit, or
/// show no bound class.
std::optional<Centipede> fit_centipede(std::span<const CandidateSite> sites, std::size_t bins);

}  // namespace cisdex
