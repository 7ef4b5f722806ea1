#include "builder/models/kmer_table/snv_scan.hpp"

#include <algorithm>
#include <array>
#include <type_traits>

namespace cisdex {
namespace {

constexpr std::size_t kBlock = 1024;  // positions whose sums stay in the first-level cache
constexpr std::size_t kMargin = 32;   // more than the k-mers that overhang a block
constexpr std::size_t kLookAhead = 24;
constexpr std::size_t kLanes = 4;

constexpr std::size_t round_up(std::size_t size, std::size_t unit) {
  return (size + unit - 1) / unit * unit;
}

template <typename Sum>
void add_row(const std::int32_t* __restrict row, std::size_t width, Sum times,
             Sum* __restrict sums) {
  for (std::size_t i = 0; i < width; i += kLanes) {
    for (std::size_t lane = 0; lane < kLanes; ++lane) sums[i + lane] += times * row[i + lane];
  }
}

}  // namespace

SnvScan::SnvScan(int k, std::span<const std::int32_t> weights)
    : k_(k),
      width_(round_up(static_cast<std::size_t>(kAlts) * k, kLanes)),
      rows_((weights.size() + 1) * width_) {
  for (Kmer kmer = 0; kmer < weights.size(); ++kmer) {
    std::int32_t* change = &rows_[kmer * width_];
    for (int shift = 2 * (k - 1); shift >= 0; shift -= 2) {
      const Base ref = (kmer >> shift) & 3;
      for (int rank = 0; rank < kAlts; ++rank) {
        *change++ = weights[kmer ^ ((ref ^ alt_of_rank(ref, rank)) << shift)] - weights[kmer];
      }
    }
  }
}

template <typename Sum>
void SnvScan::run_block(const Base* bases, const float* conservation, double scale,
                        std::span<float> scores) const {
  const std::size_t overhang = k_ - 1;
  const std::size_t count = scores.size() / kAlts + overhang;
  std::array<Kmer, kBlock + kMargin> kmers;
  std::fill_n(kmers.begin(), count, kmer_count(k_));
  for_each_kmer({bases - overhang, count + overhang}, k_,
                [&](std::size_t offset, Kmer kmer) { kmers[offset] = kmer; });

  // Neighbouring k-mers add to overlapping slots, which would stall each load behind the last
  // store. So each pass takes only k-mers whose rows do not overlap.
  const std::size_t width = width_;
  const std::size_t stride = round_up(width, kAlts) / kAlts;
  std::array<std::uint16_t, kBlock + kMargin> order;
  std::size_t ordered = 0;
  for (std::size_t pass = 0; pass < stride; ++pass) {
    for (std::size_t i = pass; i < count; i += stride) order[ordered++] = i;
  }

  std::array<Sum, kAlts*(kBlock + kMargin)> sums;
  std::fill_n(sums.begin(), kAlts * (count + stride), 0);
  const auto row = [&](std::size_t i) { return &rows_[kmers[i] * width]; };
  for (std::size_t turn = 0; turn < count; ++turn) {
    const std::int32_t* later = row(order[std::min(turn + kLookAhead, count - 1)]);
    __builtin_prefetch(later);
    __builtin_prefetch(later + width - 1);
    const std::size_t i = order[turn];
    Sum times = 1;
    if constexpr (std::is_same_v<Sum, double>) {
      times = conservation_steps(conservation - overhang + i, k_);
    }
    add_row(row(i), width, times, &sums[kAlts * i]);
  }
  for (std::size_t slot = 0; slot < scores.size(); ++slot) {
    scores[slot] = static_cast<float>(sums[kAlts * overhang + slot] * scale);
  }
}

void SnvScan::run(const Base* bases, const float* conservation, double scale,
                  std::span<float> scores) const {
  const std::size_t size = scores.size() / kAlts;
  for (std::size_t at = 0; at < size; at += kBlock) {
    const auto block = scores.subspan(kAlts * at, kAlts * std::min(kBlock, size - at));
    if (conservation == nullptr) {
      run_block<std::int32_t>(bases + at, nullptr, scale, block);
    } else {
      run_block<double>(bases + at, conservation + at, scale, block);
    }
  }
}

}  // namespace cisdex
