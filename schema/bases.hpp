#pragma once

#include <array>
#include <cstdint>

namespace cisdex {

/// 0 to 3 for A, C, G and T; kN for anything else.
using Base = std::uint8_t;
inline constexpr Base kN = 4;

inline constexpr std::array<Base, 256> kBaseOfLetter = [] {
  std::array<Base, 256> table{};
  table.fill(kN);
  for (Base base = 0; base < 4; ++base) table["ACGT"[base]] = table["acgt"[base]] = base;
  return table;
}();

constexpr Base base_of(char letter) { return kBaseOfLetter[static_cast<unsigned char>(letter)]; }
constexpr char letter_of(Base base) { return "ACGTN"[base]; }
constexpr Base complement(Base base) { return base == kN ? kN : 3 - base; }

/// A position has three SNVs, ranked by ALT in the order A, C, G, T. Arrays of SNVs are indexed by
/// slot: three times the position's offset, plus that rank.
inline constexpr int kAlts = 3;
constexpr int alt_rank(Base ref, Base alt) { return alt - (alt > ref ? 1 : 0); }
constexpr Base alt_of_rank(Base ref, int rank) { return rank + (rank >= ref ? 1 : 0); }

}  // namespace cisdex
