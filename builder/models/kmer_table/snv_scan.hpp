#pragma once

#include <cstdint>
#include <span>

#include "builder/models/kmer_table/huge_pages.hpp"
#include "builder/models/kmer_table/kmers.hpp"

namespace cisdex {

/// Scores all SNVs under a table of k-mer weights. Each k-mer has a row with the change in its
/// weight under all 3k substitutions, in slot order, so a position costs one or two cache lines and
/// not 3k scattered reads. Sums are whole numbers, so their order does not matter. Thread-safe.
class SnvScan {
 public:
  /// One weight per k-mer, small enough that 2k of them sum within 32 bits.
  SnvScan(int k, std::span<const std::int32_t> weights);

  /// Fills `scores`, by slot, with `scale` times the summed changes at the positions from `bases`
  /// on. It reads k - 1 more bases on each side. Unless `conservation` is null, each k-mer counts
  /// conservation_steps() times.
  void run(const Base* bases, const float* conservation, double scale,
           std::span<float> scores) const;

 private:
  template <typename Sum>
  void run_block(const Base* bases, const float* conservation, double scale,
                 std::span<float> scores) const;

  int k_;
  std::size_t width_;
  /// After the k-mers' rows comes one of zeros, for those with N.
  HugeArray<std::int32_t> rows_;
};

}  // namespace cisdex
