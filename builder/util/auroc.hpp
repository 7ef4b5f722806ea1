#pragma once

#include <algorithm>
#include <vector>

namespace cisdex {

/// The chance that a positive scores above a negative, a tie counting half. Neither set is empty.
template <typename Score>
double auroc(const std::vector<Score>& positives, std::vector<Score> negatives) {
  std::ranges::sort(negatives);
  double wins = 0;
  for (const Score score : positives) {
    const auto ties = std::ranges::equal_range(negatives, score);
    wins += static_cast<double>(ties.begin() - negatives.begin()) +
            static_cast<double>(ties.size()) / 2;
  }
  return wins / static_cast<double>(positives.size()) / static_cast<double>(negatives.size());
}

}  // namespace cisdex
