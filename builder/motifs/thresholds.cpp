#include "builder/motifs/thresholds.hpp"

#include <tbb/parallel_for.h>

namespace cisdex {

float threshold_at(const Columns& weights, double p_value) {
  // The distribution of how many steps a random sequence falls short of the best score.
  std::vector<double> shares = {1};
  float best = 0;
  for (const auto& column : rounded(weights)) {
    const auto [low, high] = std::ranges::minmax(column);
    best += high;
    std::vector<double> next(shares.size() + static_cast<std::size_t>((high - low) * kMotifSteps));
    for (const float weight : column) {
      const auto loss = static_cast<std::size_t>((high - weight) * kMotifSteps);
      for (std::size_t i = 0; i < shares.size(); ++i) next[i + loss] += shares[i] / 4;
    }
    shares = std::move(next);
  }
  std::size_t shortfall = 0;
  double tail = 0;
  for (std::size_t i = 0; i < shares.size() && tail + shares[i] <= p_value; ++i) {
    tail += shares[i];
    if (shares[i] > 0) shortfall = i;
  }
  return best - static_cast<float>(shortfall) / kMotifSteps;
}

std::vector<float> background_thresholds(const MotifScanner& scanner,
                                         std::span<const std::span<const Base>> windows,
                                         double quantile) {
  std::vector<std::vector<float>> best(windows.size());
  tbb::parallel_for(std::size_t{0}, windows.size(),
                    [&](std::size_t i) { best[i] = scanner.best_scores(windows[i]); });
  std::vector<float> thresholds(scanner.size(), std::numeric_limits<float>::infinity());
  tbb::parallel_for(std::size_t{0}, scanner.size(), [&](std::size_t motif) {
    std::vector<float> scores;
    for (const std::vector<float>& window : best) {
      if (window[motif] != kNoSite) scores.push_back(window[motif]);
    }
    if (scores.empty()) return;
    const auto rank =
        static_cast<std::ptrdiff_t>(quantile * static_cast<double>(scores.size() - 1));
    std::nth_element(scores.begin(), scores.begin() + rank, scores.end());
    thresholds[motif] = scores[rank];
  });
  return thresholds;
}

std::vector<Columns> log_ratios(std::span<const Motif> motifs) {
  std::vector<Columns> weights;
  for (const Motif& motif : motifs) weights.push_back(log_ratios(motif));
  return weights;
}

std::vector<float> thresholds_at(std::span<const Motif> motifs, double p_value) {
  std::vector<float> thresholds(motifs.size());
  tbb::parallel_for(std::size_t{0}, motifs.size(), [&](std::size_t i) {
    thresholds[i] = threshold_at(log_ratios(motifs[i]), p_value);
  });
  return thresholds;
}

MotifScanner scanner_at(std::span<const Motif> motifs, double p_value) {
  return MotifScanner(log_ratios(motifs), thresholds_at(motifs, p_value));
}

}  // namespace cisdex
