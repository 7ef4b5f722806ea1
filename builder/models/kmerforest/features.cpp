#include "builder/models/kmerforest/features.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cisdex {
namespace {

Level level_of(double count) {
  constexpr double kExact = 160;
  if (count > kExact) count = std::min(kExact + 20 * std::log(count / kExact), 255.0);
  return static_cast<Level>(std::lrint(count));
}

}  // namespace

KmerFeatures::KmerFeatures(int k, bool conserved)
    : k_(k), conserved_(conserved), features_(kmer_count(k)) {
  for (Kmer kmer = 0; kmer < features_.size(); ++kmer) {
    const Kmer first = canonical(kmer, k);
    features_[kmer] = first == kmer ? size_++ : features_[first];
  }
}

std::vector<FeatureLevel> KmerFeatures::count(const Stretch& window) const {
  const float* conservation = conservation_of(window, conserved_);
  std::vector<std::uint64_t> found;  // the feature, then its amount
  found.reserve(window.bases.size());
  for_each_kmer(window.bases, k_, [&](std::size_t offset, Kmer kmer) {
    const int amount = conserved_ ? conservation_steps(conservation + offset, k_) : 1;
    found.push_back(std::uint64_t{features_[kmer]} << 32 | amount);
  });
  std::ranges::sort(found);

  const double unit = conserved_ ? 16.0 / (k_ * kConservationSteps) : 1;
  std::vector<FeatureLevel> levels;
  levels.reserve(found.size());
  for (std::size_t i = 0; i < found.size();) {
    const Feature feature = found[i] >> 32;
    double sum = 0;
    for (; i < found.size() && found[i] >> 32 == feature; ++i) {
      sum += static_cast<std::uint32_t>(found[i]);
    }
    if (const Level level = level_of(sum * unit); level > 0) levels.push_back({feature, level});
  }
  return levels;
}

}  // namespace cisdex
