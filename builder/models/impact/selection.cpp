#include "builder/models/impact/selection.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "builder/motifs/thresholds.hpp"
#include "cisdex/error.hpp"

namespace cisdex::impact {
namespace {

using Bases = std::span<const Base>;

/// Published matrices are sharper than the effects of their bases on chromatin.
constexpr float kSoftening = 0.7F;
constexpr double kBackgroundQuantile = 0.97;
/// Lets a strong factor bring in a near copy of its motif, which refinement can then pull apart.
constexpr float kRidge = 0.1F;
constexpr float kFirstWeight = 0.05F;
/// Bounds windows per class, and that times motifs.
constexpr std::size_t kMaxWindows = 20'000;
constexpr std::size_t kMaxCells = 25'000'000;

/// The motif centred in odds::kWidth columns, or its most informative run of so many.
Matrix fitted(const Motif& motif) {
  const Columns logs = log_ratios(motif);
  std::vector<float> information = {0};
  for (std::size_t i = 0; i < logs.size(); ++i) {
    information.push_back(std::inner_product(logs[i].begin(), logs[i].end(),
                                             motif.columns[i].begin(), information.back()));
  }
  const std::size_t kept = std::min(logs.size(), odds::kWidth);
  const auto held = [&](std::size_t from) { return information[from + kept] - information[from]; };
  std::size_t first = 0;
  for (std::size_t from = 1; from + kept <= logs.size(); ++from) {
    if (held(from) > held(first)) first = from;
  }
  Matrix softened{};
  for (std::size_t i = 0; i < kept; ++i) {
    for (Base base = 0; base < 4; ++base) {
      softened[(odds::kWidth - kept) / 2 + i][base] = kSoftening * logs[first + i][base];
    }
  }
  return matrix_of_logs(softened);
}

MotifScanner scanner_of(std::span<const Factor> factors) {
  std::vector<Columns> weights;
  for (const Factor& factor : factors) {
    for (auto& column : weights.emplace_back(factor.matrix.begin(), factor.matrix.end())) {
      for (float& ratio : column) ratio = std::log(ratio);
    }
  }
  return MotifScanner(weights);
}

/// The window less a quarter at each end, where few of a peak's sites lie.
Bases middle(const Window* window) {
  const Bases bases = window->stretch.bases;
  const std::size_t margin = (bases.size() - odds::kWidth) / 4;
  return bases.subspan(margin, bases.size() - 2 * margin);
}

/// A row per window and a column per factor: the occupancy by its best site, with each column
/// centred and of length 1, or 0 if it never varies.
Eigen::MatrixXf occupancies(const MotifScanner& scanner, std::span<const Factor> factors,
                            std::span<const Bases> windows) {
  Eigen::MatrixXf table(windows.size(), factors.size());
  tbb::parallel_for(Eigen::Index{0}, table.rows(), [&](Eigen::Index row) {
    const std::vector<float> best = scanner.best_scores(windows[row]);
    for (Eigen::Index i = 0; i < table.cols(); ++i) {
      table(row, i) = std::log(1 + std::exp(best[i] - factors[i].threshold));
    }
  });
  for (auto column : table.colwise()) {
    column.array() -= column.mean();
    column.normalize();
  }
  return table;
}

/// Forward selection for ridge regression, by a Cholesky factor that grows a column at a time.
std::vector<Factor> select_forward(std::span<const Factor> factors, const Eigen::MatrixXf& table,
                                   const Eigen::VectorXf& target, Eigen::Index count) {
  Eigen::VectorXf covariance = table.transpose() * target;
  Eigen::VectorXf variance = Eigen::VectorXf::Constant(table.cols(), 1 + kRidge);
  Eigen::MatrixXf cholesky = Eigen::MatrixXf::Zero(table.cols(), count);
  std::vector<bool> taken(factors.size());
  std::vector<Factor> chosen;
  for (Eigen::Index step = 0; step < count; ++step) {
    const auto gain = [&](Eigen::Index i) { return covariance[i] * covariance[i] / variance[i]; };
    Eigen::Index best = -1;
    for (Eigen::Index i = 0; i < table.cols(); ++i) {
      if (!taken[i] && (best < 0 || gain(i) > gain(best))) best = i;
    }
    taken[best] = true;
    chosen.push_back(factors[best]);
    chosen.back().weight = std::copysign(kFirstWeight, covariance[best]);

    Eigen::VectorXf column = -cholesky * cholesky.row(best).transpose();
    tbb::parallel_for(Eigen::Index{0}, table.cols(),
                      [&](Eigen::Index i) { column[i] += table.col(i).dot(table.col(best)); });
    const float length = std::sqrt(variance[best]);
    column /= length;
    covariance -= column * (covariance[best] / length);
    variance -= column.cwiseAbs2();
    cholesky.col(step) = column;
  }
  return chosen;
}

std::vector<const Window*> thin(const std::vector<const Window*>& windows, std::size_t count) {
  std::vector<const Window*> kept(std::min(count, windows.size()));
  for (std::size_t i = 0; i < kept.size(); ++i) kept[i] = windows[i * windows.size() / kept.size()];
  return kept;
}

}  // namespace

Examples Examples::of(const Windows& windows) {
  Examples examples;
  for (const Window& window : windows) {
    if (window.stretch.bases.size() < odds::kWidth) continue;
    (window.open ? examples.open : examples.closed).push_back(&window);
  }
  if (examples.open.empty() || examples.closed.empty()) {
    throw InputError(
        fmt::format("impact needs open and closed windows of at least {} bases", odds::kWidth));
  }
  return examples;
}

Examples Examples::thinned(std::size_t count) const {
  return {thin(open, count), thin(closed, count)};
}

std::vector<Factor> select_factors(std::span<const Motif> motifs, const Examples& examples,
                                   std::size_t count) {
  const Examples sample =
      examples.thinned(std::min({kMaxWindows, kMaxCells / motifs.size(), examples.open.size()}));
  std::vector<Bases> windows;
  Eigen::VectorXf target(sample.open.size() + sample.closed.size());
  for (const auto* group : {&sample.open, &sample.closed}) {
    for (const Window* window : *group) {
      target[std::ssize(windows)] = (window->open ? 1.0F : -1.0F) * importance(*window);
      windows.push_back(middle(window));
    }
  }

  std::vector<Factor> factors;
  for (const Motif& motif : motifs) factors.push_back({{motif.id, motif.name}, fitted(motif)});
  const MotifScanner scanner = scanner_of(factors);
  const std::vector<float> thresholds = background_thresholds(
      scanner, std::span(windows).subspan(sample.open.size()), kBackgroundQuantile);
  for (std::size_t i = 0; i < factors.size(); ++i) {
    factors[i].threshold = std::clamp(thresholds[i], 0.0F, kMaxThreshold);
  }
  return select_forward(factors, occupancies(scanner, factors, windows), target,
                        static_cast<Eigen::Index>(std::min(count, factors.size())));
}

}  // namespace cisdex::impact
