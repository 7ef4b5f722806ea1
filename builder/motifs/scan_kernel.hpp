#pragma once

// The SIMD loops behind MotifScanner, which is what callers use.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "builder/genome/stretch.hpp"

namespace cisdex::scan {

/// A lane is one strand of one motif.
inline constexpr std::size_t kLanes = 32;
/// Motifs are read three columns at a time; a triplet's code is its bases as a number in base 5.
inline constexpr std::size_t kStep = 3;
inline constexpr std::size_t kTriplets = 125;

struct alignas(64) Row : std::array<std::int16_t, kLanes> {};

/// Lanes of about one length. The rows of triplets without N fit the first-level cache.
struct Group {
  std::size_t steps = 0;
  std::vector<Row> scores;  ///< By step, then triplet.
  std::vector<Row> gains;   ///< Likewise: the most that one substitution adds, and at least 0.
  Row lengths{};
  Row floors{};  ///< A site must score above this.
};

/// The lanes that have a site at one position.
struct Hit {
  Row scores;
  std::uint32_t lanes;
  std::uint32_t position;
};

/// Looks for sites at the first `hits.size()` positions, allowing one substitution if `near`, and
/// returns how many hits it wrote. Both loops read triplets up to a motif's length past a position.
std::size_t find_hits(const Group& group, const std::uint8_t* triplets, bool near,
                      std::span<Hit> hits);

/// Each lane's best score among the sites that start before `focus.end` and end after its begin.
Row best_scores(const Group& group, const std::uint8_t* triplets, Interval focus);

}  // namespace cisdex::scan
