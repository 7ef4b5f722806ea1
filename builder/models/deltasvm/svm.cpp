#include "builder/models/deltasvm/svm.hpp"

#include <tbb/parallel_for.h>

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "builder/models/deltasvm/gapped_kmers.hpp"

namespace cisdex {
namespace {

using Weights = Eigen::ArrayXf;  // one per feature, then the bias
using PerWindow = Eigen::ArrayXd;

constexpr int kMaxSteps = 200;
/// Training ends once a step gains less than this part of what all steps have gained.
constexpr double kTolerance = 1e-6;

double dot(const Weights& a, const Weights& b) {
  double sum = 0;
  for (Eigen::Index i = 0; i < a.size(); ++i) sum += static_cast<double>(a[i]) * b[i];
  return sum;
}

/// The matrix with a row per window: its features at unit length and a 1 for the bias, negated if
/// it is closed. It is never stored.
class Design {
 public:
  Design(const Windows& windows, const SvmOptions& options)
      : windows_(windows),
        length_(options.length),
        words_(static_cast<Eigen::Index>(kmer_count(length_))),
        features_(options.length, options.informative),
        signs_(std::ssize(windows)),
        scales_(std::ssize(windows)) {
    tbb::parallel_for(Eigen::Index{0}, signs_.size(), [&](Eigen::Index i) {
      signs_[i] = windows[i].open ? 1 : -1;
      scales_[i] = 1 / std::max(features_.norm(windows[i].stretch.bases), 1.0);
    });
  }

  PerWindow times(Weights weights) const {
    features_.fold({weights.data(), kmer_count(length_)});
    PerWindow sums(signs_.size());
    tbb::parallel_for(Eigen::Index{0}, sums.size(), [&](Eigen::Index i) {
      float sum = 0;
      for_each_word(i, [&](std::size_t, Kmer word) { sum += weights[word]; });
      sums[i] = sum;
    });
    return signs_ * (scales_ * sums + weights[words_]);
  }

  Weights transposed_times(const PerWindow& amounts) const {
    // A fixed number of parts keeps the rounding the same at any thread count.
    const auto parts = std::clamp<Eigen::Index>(amounts.size() / 16384, 2, 16);
    std::vector<Weights> counts(parts);
    tbb::parallel_for(Eigen::Index{0}, parts, [&](Eigen::Index part) {
      Weights& own = counts[part].setZero(words_ + 1);
      for (Eigen::Index i = part; i < amounts.size(); i += parts) {
        const auto amount = static_cast<float>(amounts[i] * signs_[i] * scales_[i]);
        if (amount != 0) for_each_word(i, [&](std::size_t, Kmer word) { own[word] += amount; });
      }
    });
    Weights total = std::move(counts[0]);
    for (Eigen::Index part = 1; part < parts; ++part) total += counts[part];
    features_.unfold({total.data(), kmer_count(length_)});
    total[words_] =
        static_cast<float>(std::inner_product(amounts.begin(), amounts.end(), signs_.begin(), 0.0));
    return total;
  }

  /// What each column's sum of squares would be if the windows were random sequence.
  Weights column_squares() const {
    double words = 0;
    for (Eigen::Index i = 0; i < scales_.size(); ++i) {
      words += scales_[i] * scales_[i] * static_cast<double>(windows_[i].stretch.bases.size()) / 2;
    }
    Weights squares(words_ + 1);
    squares << Weights::Map(features_.amplitudes().data(), words_).square() * words,
        static_cast<float>(signs_.size());
    return squares;
  }

  KmerTable table(Weights weights) const {
    weights /= std::sqrt(static_cast<float>(features_.per_word()));
    const std::span<float> by_word(weights.data(), words_);
    features_.fold(by_word);
    return {length_, by_word};
  }

 private:
  template <typename Visit>
  void for_each_word(Eigen::Index window, Visit visit) const {
    for_each_kmer(windows_[window].stretch.bases, length_, visit);
  }

  const Windows& windows_;
  int length_;
  Eigen::Index words_;
  GappedKmers features_;
  PerWindow signs_;
  PerWindow scales_;
};

/// The step along `direction` that minimises the objective, which is piecewise quadratic there.
/// `slack` is 1 less each window's margin, and `gain` what a unit step adds to the margins.
double line_search(const Weights& weights, const Weights& direction, const PerWindow& slack,
                   const PerWindow& gain, double cost) {
  constexpr int kNewtonSteps = 6;
  const double along = dot(weights, direction);
  const double square = dot(direction, direction);
  double step = 0;
  for (int round = 0; round < kNewtonSteps; ++round) {
    double slope = along + step * square;
    double curvature = square;
    for (Eigen::Index i = 0; i < slack.size(); ++i) {
      const double left = slack[i] - step * gain[i];
      if (left <= 0) continue;
      slope -= 2 * cost * left * gain[i];
      curvature += 2 * cost * gain[i] * gain[i];
    }
    step -= slope / curvature;
  }
  return step;
}

}  // namespace

// Preconditioned conjugate gradients (Polak and Ribiere) on the primal problem.
KmerTable train_svm(const Windows& windows, const SvmOptions& options, Reporter& reporter) {
  const Design design(windows, options);
  const Weights curvature = 1 + 2 * options.cost * design.column_squares();
  Weights weights = Weights::Zero(curvature.size());
  Weights direction = weights;
  Weights last_descent = weights;
  double last_size = 1;
  PerWindow slack = PerWindow::Ones(std::ssize(windows));
  double fallen = 0;
  for (int round = 0; round < kMaxSteps; ++round) {
    reporter.progress("training the SVM", round, kMaxSteps);
    const Weights downhill = design.transposed_times(2 * options.cost * slack.max(0)) - weights;
    Weights descent = downhill / curvature;
    const double size = dot(downhill, descent);
    if (size == 0) break;
    direction = descent + std::max(0.0, size - dot(downhill, last_descent)) / last_size * direction;
    last_descent = std::move(descent);
    last_size = size;

    const PerWindow gain = design.times(direction);
    const double step = line_search(weights, direction, slack, gain, options.cost);
    weights += step * direction;
    slack -= step * gain;
    const double fall = step * size / 2;
    fallen += fall;
    if (fall < kTolerance * fallen) break;
  }
  reporter.progress("training the SVM", kMaxSteps, kMaxSteps);
  return design.table(std::move(weights));
}

}  // namespace cisdex
