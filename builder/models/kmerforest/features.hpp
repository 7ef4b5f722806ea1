#pragma once

#include <cstdint>
#include <vector>

#include "builder/models/kmer_table/kmers.hpp"

namespace cisdex {

/// Numbers the k-mers, with one number for a k-mer and its reverse complement.
using Feature = std::uint32_t;

/// A count on a rising scale that fits a byte: exact up to 160, then in steps of 5%. Counts that
/// are weighted by conservation are taken in sixteenths. Trees care only for the order.
using Level = std::uint8_t;

struct FeatureLevel {
  Feature feature = 0;
  Level level = 0;
};

/// Turns windows into k-mer counts. Thread-safe.
class KmerFeatures {
 public:
  /// If `conserved`, an occurrence counts as the mean conservation of its bases.
  KmerFeatures(int k, bool conserved);

  int k() const { return k_; }
  Feature size() const { return size_; }
  Feature of(Kmer kmer) const { return features_[kmer]; }

  /// The window's features whose level is above 0, in order.
  std::vector<FeatureLevel> count(const Stretch& window) const;

 private:
  int k_;
  bool conserved_;
  Feature size_ = 0;
  std::vector<Feature> features_;
};

}  // namespace cisdex
