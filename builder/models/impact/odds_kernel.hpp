#pragma once

// The SIMD loops behind MotifBank. They sum the odds of every site, however weak, and give the
// gradient of that sum, which MotifScanner's rounded scores of the best sites cannot.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "schema/bases.hpp"

namespace cisdex::odds {

/// A lane is one motif. Lanes never mix, so the vector length cannot change a result.
inline constexpr std::size_t kLanes = 16;
/// The columns of every motif.
inline constexpr std::size_t kWidth = 20;
/// A variant's neighbourhood is the sites that cover it, and this many more on each side.
inline constexpr std::size_t kNeighbours = 16;
inline constexpr std::size_t kFlank = kWidth - 1 + kNeighbours;
/// REF, then the three ALTs by rank.
inline constexpr std::size_t kAlleles = 1 + kAlts;
/// The most positions that substitute() takes.
inline constexpr std::size_t kBlock = 256;
static_assert(kBlock <= 1 << 8);

struct alignas(64) Lanes : std::array<float, kLanes> {};
/// Forward, then reverse.
using Strands = std::array<Lanes, 2>;
/// By column and base.
using Matrices = std::array<std::array<Lanes, 4>, kWidth>;

struct Group {
  /// The odds of two columns, by first base times 5 plus second; 0 with N. A site's odds are the
  /// product of its pairs.
  std::array<std::array<Strands, 25>, kWidth / 2> pairs;
  /// By column, REF and rank of ALT: what the substitution multiplies a site's odds by.
  std::array<std::array<std::array<Strands, kAlts>, 4>, kWidth> ratios;
};

/// A sequence laid out for pool() and count_bases().
struct Sites {
  std::vector<std::uint8_t> pairs;                   ///< The code of each base with the next.
  std::vector<float> weights;                        ///< One per site.
  std::array<std::vector<std::uint32_t>, 5> places;  ///< Where each base occurs.
};

/// Returns ln(1 + the summed odds of the sites, each times its weight). Unless `terms` is null, it
/// receives the terms of that sum.
Lanes pool(const Group& group, const Sites& sites, Strands* terms);

/// Adds to each column and base of `counts` the terms of the sites that have that base there, times
/// `scale`. `terms` are those of pool(), with kWidth zeros before and after.
void count_bases(const Sites& sites, const Strands* terms, const Lanes& scale, Matrices& counts);

/// For each allele of `count` positions from `bases` on, writes ln(1 + the summed odds of its
/// neighbourhood) to every `stride`th element of `out`. Reads kFlank more bases on each side.
void substitute(const Group& group, const Base* bases, std::size_t count, Lanes* out,
                std::size_t stride);

/// Splits `features` into rows as long as `weights`, and writes each row's weighted sum.
void weigh(std::span<const Lanes> features, std::span<const Lanes> weights, float* sums);

}  // namespace cisdex::odds
