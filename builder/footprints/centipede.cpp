#include "builder/footprints/centipede.hpp"

#include <algorithm>
#include <array>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/tools/minima.hpp>
#include <cmath>
#include <numeric>

namespace cisdex {
namespace {

constexpr int kMaxIterations = 200;
constexpr double kTolerance = 1e-3;  ///< Of the largest change in a posterior.
constexpr double kPseudoCuts = 2;    ///< Added to each bin of the profile.
constexpr double kMaxEffectiveCuts = 200;
constexpr std::ptrdiff_t kBand = 20;  ///< Bins: ten bases on both strands.
// The least that the bound class must hold for its profile and its calls to mean anything.
constexpr double kMinBoundSites = 20;
constexpr double kMinCutsPerSite = 10;
constexpr double kMinCutsPerBin = 5;

bool is_ample(double sites, double cuts, std::size_t bins) {
  return sites >= kMinBoundSites && cuts >= kMinCutsPerSite * sites &&
         cuts >= kMinCutsPerBin * static_cast<double>(bins);
}

double log_gamma(double x) {
  using namespace boost::math::policies;
  return boost::math::lgamma(x, policy<promote_double<false>>());
}

double sum_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

double logistic(double x) { return 1 / (1 + std::exp(-x)); }
double softplus(double x) { return std::max(x, 0.0) + std::log1p(std::exp(-std::abs(x))); }

double prior_log_odds(const Centipede& model, const CandidateSite& site) {
  return model.intercept + model.slope * site.score;
}

/// Cuts around a deep site follow its own peak and sequence, so they are far from the independent
/// draws of a multinomial. Their weight levels off.
double cut_weight(const CandidateSite& site) {
  return kMaxEffectiveCuts / (kMaxEffectiveCuts + static_cast<double>(site.cuts.size()));
}

double profile_log_odds(const Centipede& model, const CandidateSite& site) {
  double sum = 0;
  for (const std::uint16_t bin : site.cuts) sum += model.profile[bin];
  return sum * cut_weight(site);
}

double count_log_odds(const Centipede& model, double count) {
  return model.bound.log_weight(count) - model.unbound.log_weight(count);
}

// A histogram holds the weight of the sites with each number of cuts.

double log_likelihood(const NegativeBinomial& distribution, std::span<const double> histogram) {
  double sum = 0;
  for (std::size_t count = 0; count < histogram.size(); ++count) {
    if (histogram[count] > 0)
      sum += histogram[count] * distribution.log_weight(static_cast<double>(count));
  }
  return sum;
}

NegativeBinomial fit_counts(std::span<const double> histogram) {
  double sites = 1e-9;
  double cuts = 1e-9;
  for (std::size_t count = 0; count < histogram.size(); ++count) {
    sites += histogram[count];
    cuts += histogram[count] * static_cast<double>(count);
  }
  const auto with_size = [&](double log_size) {
    return NegativeBinomial{cuts / sites, std::exp(log_size)};
  };
  const auto loss = [&](double log_size) {
    return -log_likelihood(with_size(log_size), histogram);
  };
  return with_size(boost::math::tools::brent_find_minima(loss, -6.0, 8.0, 12).first);
}

/// Gives each band of bins as many cuts as its mirror image, keeping the detail within it. Left
/// free, EM would sort sites by which side of them their peak is on.
void balance_sides(std::vector<double>& cuts) {
  for (auto left = cuts.begin(), right = cuts.end(); right - left >= 2 * kBand;
       left += kBand, right -= kBand) {
    const std::array bands = {std::span(left, kBand), std::span(right - kBand, kBand)};
    const double mean = (sum_of(bands[0]) + sum_of(bands[1])) / 2;
    for (const std::span<double> band : bands) {
      const double scale = mean / sum_of(band);
      for (double& count : band) count *= scale;
    }
  }
}

/// Whether the sites with many cuts could make a bound class, which spares hopeless fits.
bool is_deep_enough(std::span<const CandidateSite> sites, std::size_t bins) {
  double deep_sites = 0;
  double deep_cuts = 0;
  for (const CandidateSite& site : sites) {
    const auto cuts = static_cast<double>(site.cuts.size());
    if (cuts < kMinCutsPerSite) continue;
    ++deep_sites;
    deep_cuts += cuts;
  }
  return is_ample(deep_sites, deep_cuts, bins);
}

class Mixture {
 public:
  /// Starts with the tenth of the sites that have the most cuts as the bound ones.
  Mixture(std::span<const CandidateSite> sites, std::size_t bins) : sites_(sites) {
    model_.profile.resize(bins);
    std::vector<std::size_t> counts;
    for (const CandidateSite& site : sites) counts.push_back(site.cuts.size());
    std::ranges::sort(counts);
    histogram_.resize(counts.back() + 1);
    for (const std::size_t count : counts) ++histogram_[count];
    for (const CandidateSite& site : sites) {
      posteriors_.push_back(site.cuts.size() > counts[counts.size() * 9 / 10] ? 1 : 0);
    }
  }

  const Centipede& model() const { return model_; }

  void maximize() {
    std::vector<double> bound(histogram_.size());
    std::vector<double> unbound(histogram_.size());
    std::vector<double> cuts(model_.profile.size(), kPseudoCuts);
    for (std::size_t i = 0; i < sites_.size(); ++i) {
      bound[sites_[i].cuts.size()] += posteriors_[i];
      unbound[sites_[i].cuts.size()] += 1 - posteriors_[i];
      const double weight = posteriors_[i] * cut_weight(sites_[i]);
      for (const std::uint16_t bin : sites_[i].cuts) cuts[bin] += weight;
    }
    model_.bound = fit_counts(bound);
    model_.unbound = fit_counts(unbound);
    balance_sides(cuts);
    const double even = sum_of(cuts) / static_cast<double>(cuts.size());
    std::ranges::transform(cuts, model_.profile.begin(),
                           [&](double n) { return std::log(n / even); });
    improve_prior();
  }

  /// Returns the largest change in a posterior.
  double expect() {
    std::vector<double> by_count(histogram_.size());
    for (std::size_t count = 0; count < by_count.size(); ++count) {
      if (histogram_[count] > 0)
        by_count[count] = count_log_odds(model_, static_cast<double>(count));
    }
    double change = 0;
    for (std::size_t i = 0; i < sites_.size(); ++i) {
      const CandidateSite& site = sites_[i];
      const double posterior = logistic(prior_log_odds(model_, site) + by_count[site.cuts.size()] +
                                        profile_log_odds(model_, site));
      change = std::max(change, std::abs(posterior - posteriors_[i]));
      posteriors_[i] = posterior;
    }
    return change;
  }

  bool is_supported() const {
    const double bound = sum_of(posteriors_);
    const std::size_t bins = model_.profile.size();
    // The last is Akaike's criterion, for a parameter per bin.
    return is_ample(bound, bound * model_.bound.mean, bins) &&
           model_.bound.mean > model_.unbound.mean &&
           gain_over_one_class() > static_cast<double>(bins);
  }

 private:
  /// One Newton step of the logistic regression of the posteriors on the scores.
  void improve_prior() {
    std::array<double, 2> gradient{};
    std::array<double, 3> curvature = {1, 0, 1};  // damped, for scores that are all alike
    const double origin = sites_[0].score;
    for (std::size_t i = 0; i < sites_.size(); ++i) {
      const double x = sites_[i].score - origin;
      const double prior = logistic(prior_log_odds(model_, sites_[i]));
      const double error = posteriors_[i] - prior;
      const double weight = prior * (1 - prior);
      gradient = {gradient[0] + error, gradient[1] + error * x};
      curvature = {curvature[0] + weight, curvature[1] + weight * x, curvature[2] + weight * x * x};
    }
    const double determinant = curvature[0] * curvature[2] - curvature[1] * curvature[1];
    const double step = (curvature[0] * gradient[1] - curvature[1] * gradient[0]) / determinant;
    model_.slope += step;
    model_.intercept += (gradient[0] - curvature[1] * step) / curvature[0] - step * origin;
  }

  /// In log-likelihood, over one negative binomial with evenly spread cuts.
  double gain_over_one_class() const {
    double gain = log_likelihood(model_.unbound, histogram_) -
                  log_likelihood(fit_counts(histogram_), histogram_);
    for (const CandidateSite& site : sites_) {
      const double prior = prior_log_odds(model_, site);
      const double counts = count_log_odds(model_, static_cast<double>(site.cuts.size()));
      gain += softplus(prior + counts + profile_log_odds(model_, site)) - softplus(prior);
    }
    return gain;
  }

  std::span<const CandidateSite> sites_;
  std::vector<double> histogram_;
  std::vector<double> posteriors_;
  Centipede model_;
};

}  // namespace

double NegativeBinomial::log_weight(double count) const {
  return log_gamma(count + size) - log_gamma(size) - size * std::log1p(mean / size) -
         count * std::log1p(size / mean);
}

double Centipede::posterior(const CandidateSite& site) const {
  return logistic(prior_log_odds(*this, site) +
                  count_log_odds(*this, static_cast<double>(site.cuts.size())) +
                  profile_log_odds(*this, site));
}

std::optional<Centipede> fit_centipede(std::span<const CandidateSite> sites, std::size_t bins) {
  if (!is_deep_enough(sites, bins)) return std::nullopt;
  Mixture mixture(sites, bins);
  for (int iteration = 0; iteration < kMaxIterations; ++iteration) {
    mixture.maximize();
    if (mixture.expect() < kTolerance) break;
  }
  return mixture.is_supported() ? std::optional(mixture.model()) : std::nullopt;
}

}  // namespace cisdex
