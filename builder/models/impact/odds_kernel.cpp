#include "builder/models/impact/odds_kernel.hpp"

#include <algorithm>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "builder/models/impact/odds_kernel.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cisdex::odds::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, kLanes>;
using Vec = hn::Vec<Tag>;

/// The lanes that one vector holds.
struct Part {
  std::size_t first = 0;

  HWY_INLINE Vec load(const Lanes& lanes) const { return hn::Load(Tag{}, lanes.data() + first); }
  HWY_INLINE void store(Vec value, Lanes& lanes) const {
    hn::Store(value, Tag{}, lanes.data() + first);
  }
  HWY_INLINE void add(Vec value, Lanes& lanes) const { store(hn::Add(load(lanes), value), lanes); }
  HWY_INLINE bool valid() const { return first < kLanes; }
  HWY_INLINE void next() { first += hn::Lanes(Tag{}); }
};

/// Rounds twice on every target, unlike hn::MulAdd.
HWY_INLINE Vec times_plus(Vec a, Vec b, Vec c) { return hn::Add(hn::Mul(a, b), c); }

/// Keeps GCC from loading a value again at each use, where loads are the bottleneck.
HWY_INLINE Vec in_register(Vec value) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3
  asm("" : "+v"(value.raw));
#endif
  return value;
}

/// ln(1 + x) to about 1e-7, by the series of atanh. Highway's own fuses on some targets only. It
/// comes in two halves, since a loop over the whole stalls on its long chain of dependencies.
struct LogOnePlus {
  Vec ratio;
  Vec whole;  ///< The logarithm of the power of two.

  static HWY_INLINE LogOnePlus start(Vec x) {
    constexpr std::int32_t kBitsOfRootHalf = 0x3f3504f3;
    const Tag tag;
    const hn::RebindToSigned<Tag> integers;
    const Vec one = hn::Set(tag, 1);
    const auto bits = hn::BitCast(integers, hn::Add(x, one));
    const auto exponent = hn::ShiftRight<23>(hn::Sub(bits, hn::Set(integers, kBitsOfRootHalf)));
    const Vec mantissa = hn::BitCast(tag, hn::Sub(bits, hn::ShiftLeft<23>(exponent)));
    return {hn::Div(hn::Sub(mantissa, one), hn::Add(mantissa, one)),
            hn::Mul(hn::ConvertTo(tag, exponent), hn::Set(tag, std::numbers::ln2_v<float>))};
  }

  HWY_INLINE Vec finish() const {
    const Tag tag;
    const Vec square = hn::Mul(ratio, ratio);
    Vec series = times_plus(square, hn::Set(tag, 0.41222F), hn::Set(tag, 0.666546F));
    series = times_plus(square, series, hn::Set(tag, 2));
    return times_plus(ratio, series, whole);
  }
};

/// Multiplies both by the odds of the site whose first pair of bases is at `pairs`.
HWY_INLINE void read_site(const Group& group, const std::uint8_t* pairs, Part part, Vec& forward,
                          Vec& reverse) {
#pragma GCC unroll 10
  for (std::size_t step = 0; step < kWidth / 2; ++step) {
    const Strands& entry = group.pairs[step][pairs[2 * step]];
    forward = hn::Mul(forward, part.load(entry[0]));
    reverse = hn::Mul(reverse, part.load(entry[1]));
  }
}

Lanes pool(const Group& group, const Sites& sites, Strands* terms) {
  const std::uint8_t* pairs = sites.pairs.data();
  const std::span<const float> weights = sites.weights;
  Lanes features;
  for (Part part; part.valid(); part.next()) {
    Vec sum = hn::Zero(Tag{});
    for (std::size_t site = 0; site < weights.size(); ++site) {
      Vec forward = hn::Set(Tag{}, weights[site]);
      Vec reverse = forward;
      read_site(group, pairs + site, part, forward, reverse);
      sum = hn::Add(sum, hn::Add(forward, reverse));
      if (terms == nullptr) continue;
      part.store(forward, terms[site][0]);
      part.store(reverse, terms[site][1]);
    }
    part.store(LogOnePlus::start(sum).finish(), features);
  }
  return features;
}

/// Does five columns of one base, since their ten sums fit the registers.
HWY_INLINE void count_columns(std::span<const std::uint32_t> places, Base base, std::size_t first,
                              const Strands* terms, Part part, Vec scale, Matrices& counts) {
  constexpr std::size_t kSums = 10;
  Vec sums[kSums];  // NOLINT(*-c-arrays): a template argument would lose the vector's alignment
  for (Vec& sum : sums) sum = hn::Zero(Tag{});
  for (const std::uint32_t place : places) {
    const Strands* site = terms + place - first;
#pragma GCC unroll 10
    for (std::size_t i = 0; i < kSums; ++i) {
      sums[i] = hn::Add(sums[i], part.load((*(site - i / 2))[i % 2]));
    }
  }
#pragma GCC unroll 5
  for (std::size_t i = 0; i < kSums / 2; ++i) {
    part.add(hn::Mul(sums[2 * i], scale), counts[first + i][base]);
    part.add(hn::Mul(sums[2 * i + 1], scale), counts[kWidth - 1 - first - i][complement(base)]);
  }
}

void count_bases(const Sites& sites, const Strands* terms, const Lanes& scale, Matrices& counts) {
  static_assert(kWidth % 5 == 0);
  for (Part part; part.valid(); part.next()) {
    for (Base base = 0; base < 4; ++base) {
      for (std::size_t first = 0; first < kWidth; first += 5) {
        count_columns(sites.places[base], base, first, terms, part, part.load(scale), counts);
      }
    }
  }
}

/// One vector's worth of memory. Arrays of Lanes would use only part of each cache line.
struct alignas(sizeof(float) * hn::MaxLanes(Tag{})) Slot {
  std::array<float, hn::MaxLanes(Tag{})> floats;

  HWY_INLINE Vec get() const { return hn::Load(Tag{}, floats.data()); }
  HWY_INLINE void set(Vec value) { hn::Store(value, Tag{}, floats.data()); }
};

/// The odds of a block's sites for one Part, and their sums in runs. Runs are summed as trees, so a
/// sum does not depend on where the block begins.
struct BlockOdds {
  static constexpr std::size_t kSites = kBlock + 2 * kFlank - kWidth + 1;
  static_assert(kNeighbours == 16 && kWidth == 16 + 4);

  std::array<std::array<Slot, 2>, kSites> sites;
  std::array<Slot, kSites> fours;
  std::array<Slot, kSites> sixteens;

  HWY_NOINLINE void fill(const Group& group, const std::uint8_t* pairs, std::size_t count,
                         Part part) {
    for (std::size_t site = 0; site < count; ++site) {
      Vec forward = hn::Set(Tag{}, 1);
      Vec reverse = forward;
      read_site(group, pairs + site, part, forward, reverse);
      sites[site][0].set(forward);
      sites[site][1].set(reverse);
      fours[site].set(hn::Add(forward, reverse));
    }
    for (std::size_t i = 0; i + 4 <= count; ++i) fours[i].set(sum(&fours[i], 1));
    for (std::size_t i = 0; i + 16 <= count; ++i) sixteens[i].set(sum(&fours[i], 4));
  }

  /// Of the neighbourhood's sites that do not cover a position, and of those that do.
  HWY_INLINE Vec beside(std::size_t at) const {
    return hn::Add(sixteens[at].get(), sixteens[at + kFlank + 1].get());
  }
  HWY_INLINE Vec covering(std::size_t at) const {
    return hn::Add(sixteens[at + kNeighbours].get(), fours[at + kNeighbours + 16].get());
  }

  static HWY_INLINE Vec sum(const Slot* four, std::size_t step) {
    return hn::Add(hn::Add(four[0].get(), four[step].get()),
                   hn::Add(four[2 * step].get(), four[3 * step].get()));
  }
};

/// The summed odds of each allele of a block's positions.
using AlleleOdds = std::array<std::array<Slot, kAlleles>, kBlock>;

/// Does two positions with the same REF, so that each ratio is loaded once for both.
HWY_INLINE void sum_alleles(const Group& group, const BlockOdds& odds, Base ref, std::size_t one,
                            std::size_t two, Part part, AlleleOdds& sums) {
  Vec ones[kAlts];  // NOLINT(*-c-arrays): a template argument would lose the vector's alignment
  Vec twos[kAlts];  // NOLINT(*-c-arrays)
  for (Vec& sum : ones) sum = odds.beside(one);
  for (Vec& sum : twos) sum = odds.beside(two);
  sums[one][0].set(hn::Add(ones[0], odds.covering(one)));
  sums[two][0].set(hn::Add(twos[0], odds.covering(two)));
  // Unrolled further, this spills registers.
#pragma GCC unroll 1
  for (std::size_t column = 0; column < kWidth; ++column) {
    const auto& first = odds.sites[one + kFlank - column];
    const auto& second = odds.sites[two + kFlank - column];
#pragma GCC unroll 3
    for (std::size_t rank = 0; rank < kAlts; ++rank) {
      const Vec forward = in_register(part.load(group.ratios[column][ref][rank][0]));
      const Vec reverse = in_register(part.load(group.ratios[column][ref][rank][1]));
      const auto changed = [&](const std::array<Slot, 2>& site) HWY_ATTR {
        return times_plus(site[0].get(), forward, hn::Mul(site[1].get(), reverse));
      };
      ones[rank] = hn::Add(ones[rank], changed(first));
      twos[rank] = hn::Add(twos[rank], changed(second));
    }
  }
  for (std::size_t rank = 0; rank < kAlts; ++rank) {
    sums[one][1 + rank].set(ones[rank]);
    sums[two][1 + rank].set(twos[rank]);
  }
}

HWY_INLINE void write_logs(std::span<const std::array<Slot, kAlleles>> sums, Part part, Lanes* out,
                           std::size_t stride) {
  if (sums.empty()) return;
  std::array<LogOnePlus, kAlleles> started;
  for (std::size_t i = 0; i < kAlleles; ++i) started[i] = LogOnePlus::start(sums[0][i].get());
  for (std::size_t at = 0; at < sums.size(); ++at) {
    const auto& next = sums[std::min(at + 1, sums.size() - 1)];
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kAlleles; ++i, out += stride) {
      part.store(started[i].finish(), *out);
      started[i] = LogOnePlus::start(next[i].get());
    }
  }
}

void substitute(const Group& group, const Base* bases, std::size_t count, Lanes* out,
                std::size_t stride) {
  std::array<std::uint8_t, kBlock + 2 * kFlank> pairs;
  const Base* first = bases - kFlank;
  for (std::size_t i = 0; i + 1 < count + 2 * kFlank; ++i) pairs[i] = 5 * first[i] + first[i + 1];
  // Taken by REF, the positions need only a quarter of the ratios at a time, which fit the cache.
  std::array<std::array<std::uint8_t, kBlock>, 4> places;
  std::array<std::size_t, 4> sizes{};
  for (std::size_t at = 0; at < count; ++at) {
    const Base ref = bases[at] % 4;  // no site covers N, so any ratios will do there
    places[ref][sizes[ref]++] = static_cast<std::uint8_t>(at);
  }
  BlockOdds odds;
  AlleleOdds sums;
  for (Part part; part.valid(); part.next()) {
    odds.fill(group, pairs.data(), count + 2 * kFlank - kWidth + 1, part);
    for (Base ref = 0; ref < 4; ++ref) {
      for (std::size_t i = 0; i < sizes[ref]; i += 2) {
        const std::size_t next = std::min(i + 1, sizes[ref] - 1);
        sum_alleles(group, odds, ref, places[ref][i], places[ref][next], part, sums);
      }
    }
    write_logs(std::span(sums).first(count), part, out, stride);
  }
}

void weigh(std::span<const Lanes> features, std::span<const Lanes> weights, float* sums) {
  for (std::size_t row = 0; row < features.size(); row += weights.size()) {
    Lanes terms;
    for (Part part; part.valid(); part.next()) {
      Vec sum = hn::Zero(Tag{});
      for (std::size_t i = 0; i < weights.size(); ++i) {
        sum = times_plus(part.load(features[row + i]), part.load(weights[i]), sum);
      }
      part.store(sum, terms);
    }
    std::array<float, 4> four{};
    for (std::size_t i = 0; i < 4; ++i) {
      four[i] = (terms[i] + terms[i + 4]) + (terms[i + 8] + terms[i + 12]);
    }
    *sums++ = (four[0] + four[1]) + (four[2] + four[3]);
  }
}

}  // namespace
}  // namespace cisdex::odds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cisdex::odds {

HWY_EXPORT(pool);
HWY_EXPORT(count_bases);
HWY_EXPORT(substitute);
HWY_EXPORT(weigh);

Lanes pool(const Group& group, const Sites& sites, Strands* terms) {
  return HWY_DYNAMIC_DISPATCH(pool)(group, sites, terms);
}

void count_bases(const Sites& sites, const Strands* terms, const Lanes& scale, Matrices& counts) {
  HWY_DYNAMIC_DISPATCH(count_bases)(sites, terms, scale, counts);
}

void substitute(const Group& group, const Base* bases, std::size_t count, Lanes* out,
                std::size_t stride) {
  HWY_DYNAMIC_DISPATCH(substitute)(group, bases, count, out, stride);
}

void weigh(std::span<const Lanes> features, std::span<const Lanes> weights, float* sums) {
  HWY_DYNAMIC_DISPATCH(weigh)(features, weights, sums);
}

}  // namespace cisdex::odds
#endif
