#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "builder/models/kmerforest/tree.hpp"
#include "builder/training/windows.hpp"

namespace cisdex {

struct ForestOptions {
  static constexpr int kMinK = 4;
  static constexpr int kMaxK = 10;

  int k = 6;
  int trees = 500;
  std::uint64_t seed = 1;
  bool conserved = false;  ///< Weigh k-mers by the windows' conservation: kmsaForest.
  /// Otherwise trees see every window and every feature, and nothing is out of bag.
  bool randomised = true;
};

/// A random forest of unpruned trees on k-mer counts. Immutable, so threads may share it.
///
/// More than kMaxSamples windows are dealt at random into equal parts of at most that many, and
/// each tree draws its bootstrap sample from one part, which bounds its time and memory.
class Forest {
 public:
  /// The thread count does not change the result.
  Forest(const Windows& windows, const ForestOptions& options, Reporter& reporter);

  /// The mean of the trees' votes that the window is open.
  float classify(const Stretch& window) const;

  /// By Kmer, the mean decrease in the trees' out-of-bag accuracy when its counts are shuffled.
  std::vector<float> importance() const;

 private:
  template <typename Counts>
  void grow(const Counts& counts, const std::vector<bool>& open, std::size_t end,
            Reporter& reporter);

  ForestOptions options_;
  KmerFeatures features_;
  std::vector<Tree> trees_;
  std::vector<double> summed_decrease_;  ///< By Feature.
};

}  // namespace cisdex
