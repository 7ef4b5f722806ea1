#pragma once

// Input past these limits is refused. docs/inputs.md states them for users.

#include <cstddef>

#include "cisdex/variant.hpp"

namespace cisdex {

inline constexpr std::size_t kMaxAlleleLength = 10'000'000;
inline constexpr std::size_t kMaxLineLength = std::size_t{1} << 28;
inline constexpr std::size_t kMaxMotifLength = 64;
inline constexpr std::size_t kMaxMotifs = 20'000;
inline constexpr Position kMaxFootprintLength = 256;
inline constexpr std::size_t kMaxContigs = 5'000'000;
inline constexpr Position kMaxContigLength = Position{1} << 36;
inline constexpr std::size_t kMaxTracks = 1'000;

}  // namespace cisdex
