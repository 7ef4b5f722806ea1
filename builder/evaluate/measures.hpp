#pragma once

// Measures of how well scores agree with the truth. One that is undefined is NaN.

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "builder/util/random.hpp"

namespace cisdex {

struct Labelled {
  double score = 0;
  bool positive = false;
};

struct Accuracy {
  double auroc = 0;      ///< A tie counts half.
  double auprc = 0;      ///< Average precision, without interpolation.
  double precision = 0;  ///< At the highest threshold that recalls 10% of the positives.
};

/// Positives and negatives in order of falling score. Tied scores stay together.
class Ranking {
 public:
  /// Those that score at or above a threshold.
  struct Cut {
    double positives = 0;
    double negatives = 0;

    double precision() const { return positives / (positives + negatives); }
  };

  explicit Ranking(std::vector<Labelled> items);

  std::size_t positives() const { return positive_ranks_.size(); }
  std::size_t negatives() const { return negative_ranks_.size(); }
  /// One per distinct score.
  std::vector<Cut> cuts() const;
  Accuracy accuracy() const;
  /// As many positives and negatives again, each drawn with replacement.
  Ranking resampled(Random& random) const;

 private:
  std::size_t distinct_ = 0;
  std::vector<std::uint32_t> positive_ranks_;
  std::vector<std::uint32_t> negative_ranks_;
};

struct Pair {
  double x = 0;
  double y = 0;
};

double pearson(std::span<const Pair> pairs);
double spearman(std::span<const Pair> pairs);
/// The share of pairs with one sign, among those where neither is 0.
double agreement(std::span<const Pair> pairs);

/// From 1 for the lowest; ties share the mean of their ranks.
std::vector<double> ranks_of(std::span<const double> values);
double mean(std::span<const double> values);
double standard_error(std::span<const double> values);

struct Bounds {
  double low = 0;
  double high = 0;
};

struct Bootstrap {
  int rounds = 1000;
  std::uint64_t seed = 1;

  /// The 95% percentile interval of each of the `count` values that `measure` gives for a resample.
  std::vector<Bounds> operator()(std::size_t count,
                                 const std::function<std::vector<double>(Random&)>& measure) const;
};

}  // namespace cisdex
