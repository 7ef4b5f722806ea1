#include "builder/models/deltasvm/gapped_kmers.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "builder/models/deltasvm/word_pairs.hpp"

namespace cisdex {
namespace {

int choose(int n, int k) {
  if (k < 0 || k > n) return 0;
  int ways = 1;
  for (int i = 1; i <= k; ++i) ways = ways * (n - k + i) / i;
  return ways;
}

/// The Walsh-Hadamard transform of 4^n values, unscaled.
void transform(std::span<float> values) {
  const std::size_t quarter = values.size() / 4;
  if (quarter > 1) {
    for (std::size_t part = 0; part < 4; ++part) transform(values.subspan(part * quarter, quarter));
  }
  float* a = values.data();
  float* c = a + 2 * quarter;
  for (std::size_t i = 0; i < quarter; ++i) {
    const float ab_sum = a[i] + a[i + quarter];
    const float ab_difference = a[i] - a[i + quarter];
    const float cd_sum = c[i] + c[i + quarter];
    const float cd_difference = c[i] - c[i + quarter];
    a[i] = ab_sum + cd_sum;
    a[i + quarter] = ab_difference + cd_difference;
    c[i] = ab_sum - cd_sum;
    c[i + quarter] = ab_difference - cd_difference;
  }
}

}  // namespace

GappedKmers::GappedKmers(int length, int informative)
    : length_(length), informative_(informative), amplitudes_(kmer_count(length)) {
  for (Kmer wave = 0; wave < amplitudes_.size(); ++wave) {
    const int positions = std::popcount((wave | (wave >> 1)) & 0x55555555U);
    const double shapes = choose(length - positions, informative - positions);
    amplitudes_[wave] = static_cast<float>(std::sqrt(std::ldexp(2 * shapes, -2 * informative)));
  }
}

int GappedKmers::per_word() const { return choose(length_, informative_); }

void GappedKmers::fold(std::span<float> values) const {
  for (std::size_t i = 0; i < values.size(); ++i) values[i] *= amplitudes_[i];
  transform(values);
}

void GappedKmers::unfold(std::span<float> values) const {
  for (Kmer word = 0; word < values.size(); ++word) {
    const Kmer other = reverse_complement(word, length_);
    if (word < other) values[word] = values[other] = (values[word] + values[other]) / 2;
  }
  transform(values);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] *= amplitudes_[i];
}

double GappedKmers::norm(std::span<const Base> bases) const {
  constexpr std::size_t kPiece = 2048;  // the work is quadratic in this
  std::array<std::uint8_t, 16> shared{};
  for (int matches = 0; matches <= length_; ++matches) {
    shared[matches] = choose(matches, informative_);
  }
  std::uint64_t square = 0;
  for (std::size_t at = 0; at < bases.size(); at += kPiece) {
    square += sum_over_word_pairs(bases.subspan(at, std::min(kPiece, bases.size() - at)), length_,
                                  shared);
  }
  return std::sqrt(static_cast<double>(square));
}

}  // namespace cisdex
