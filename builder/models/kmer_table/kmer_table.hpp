#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "builder/models/kmer_table/kmers.hpp"
#include "builder/models/model.hpp"

namespace cisdex {

/// A weight per k-mer, the same for its reverse complement. A variant scores the summed weight of
/// ALT's k-mers less that of REF's; k-mers with N weigh nothing. Weights are held in fixed point,
/// to 2^-26 of the largest, so scores are exactly equal on both strands. Thread-safe.
class KmerTable {
 public:
  static constexpr int kMaxK = 11;

  /// Takes 4^k finite weights by Kmer, and reads only the canonical ones. If `conserved`, each
  /// occurrence counts as the mean conservation of its bases, and scoring a stretch that has no
  /// conservation throws UsageError.
  KmerTable(int k, std::span<const float> weights, bool conserved = false);

  static KmerTable load(ByteReader& in);
  void save(ByteWriter& out) const;

  int k() const { return k_; }
  Position flank() const { return k_ - 1; }
  bool conserved() const { return conserved_; }
  float weight(Kmer kmer) const { return static_cast<float>(units_[kmer] * unit_); }

  /// These are as in Model. The first call of score_snvs() builds an index of about 12k * 4^k
  /// bytes, which copies of the table share: 128 MB for k = 10.
  void score_snvs(const Stretch& stretch, Interval range, std::vector<float>& scores) const;
  float score(const Stretch& stretch, const Variant& variant) const;
  std::vector<Contribution> kmers(const Stretch& stretch, const Variant& variant) const;

  /// The mean weight of the window's k-mers.
  float mean_weight(const Stretch& window) const;

 private:
  struct LazyScan;

  /// Calls `visit(kmer, amount)` for each k-mer; amount times scale() is what it weighs there.
  template <typename Visit>
  void weigh(std::span<const Base> bases, const float* conservation, Visit visit) const;
  /// The same for the k-mers of both alleles, with a third argument that is true for ALT's.
  template <typename Visit>
  void weigh(const Stretch& stretch, const Variant& variant, Visit visit) const;
  double scale() const { return conserved_ ? unit_ / (k_ * kConservationSteps) : unit_; }

  int k_;
  bool conserved_;
  double unit_ = 1;
  std::vector<std::int32_t> units_;
  std::shared_ptr<LazyScan> scan_;
};

}  // namespace cisdex
