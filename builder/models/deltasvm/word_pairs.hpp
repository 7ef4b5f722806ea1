#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "schema/bases.hpp"

namespace cisdex {

/// Pairs each word of `length` bases in the sequence with each word on either of its strands, and
/// sums `value[matching bases]`, which must be 0 for none. N matches nothing, and words may
/// overhang the ends.
std::uint64_t sum_over_word_pairs(std::span<const Base> bases, int length,
                                  const std::array<std::uint8_t, 16>& value);

}  // namespace cisdex
