#pragma once

// K-mers as numbers: two bits a base, with the first base highest.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "builder/genome/stretch.hpp"
#include "cisdex/error.hpp"

namespace cisdex {

using Kmer = std::uint32_t;

constexpr std::size_t kmer_count(int k) { return std::size_t{1} << (2 * k); }

constexpr Kmer reverse_complement(Kmer kmer, int k) {
  kmer = __builtin_bswap32(~kmer);
  kmer = ((kmer >> 4) & 0x0f0f0f0f) | ((kmer & 0x0f0f0f0f) << 4);
  kmer = ((kmer >> 2) & 0x33333333) | ((kmer & 0x33333333) << 2);
  return kmer >> (32 - 2 * k);
}

/// The smaller of a k-mer and its reverse complement, which stands for both.
constexpr Kmer canonical(Kmer kmer, int k) {
  const Kmer other = reverse_complement(kmer, k);
  return other < kmer ? other : kmer;
}

inline std::string kmer_letters(Kmer kmer, int k) {
  std::string letters(k, 'N');
  for (int i = k - 1; i >= 0; --i, kmer >>= 2) letters[i] = letter_of(kmer & 3);
  return letters;
}

/// Calls `visit(offset, kmer)` for each k-mer of `bases` that has no N.
template <typename Visit>
void for_each_kmer(std::span<const Base> bases, int k, Visit&& visit) {
  const auto mask = static_cast<Kmer>(kmer_count(k) - 1);
  const auto size = static_cast<std::size_t>(k);
  Kmer recent = 0;
  std::size_t first_end = size - 1;
  for (std::size_t i = 0; i < bases.size(); ++i) {
    recent = recent * 4 + bases[i];
    if (bases[i] == kN) [[unlikely]] {
      first_end = i + size;
    }
    if (i >= first_end) visit(i + 1 - size, recent & mask);
  }
}

/// The stretch's conservation if it is `needed`, otherwise null. Throws UsageError if it has none.
inline const float* conservation_of(const Stretch& stretch, bool needed) {
  if (!needed) return nullptr;
  if (!stretch.conservation) {
    throw UsageError("a model that was trained with --conservation needs --conservation to score");
  }
  return stretch.conservation->data();
}

/// The summed conservation of the k bases at `values`, in whole steps.
inline int conservation_steps(const float* values, int k) {
  int steps = 0;
  for (int i = 0; i < k; ++i) steps += static_cast<int>(2 * values[i] * kConservationSteps + 1) / 2;
  return steps;
}

}  // namespace cisdex
