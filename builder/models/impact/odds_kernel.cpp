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

/// ln(1 + x) to about 1e-7, by the series of atanh. Highway's own fuses on some targets only.
HWY_INLINE Vec log_one_plus(Vec x) {
  constexpr std::int32_t kBitsOfRootHalf = 0x3f3504f3;
  const Tag tag;
  const hn::RebindToSigned<Tag> integers;
  const Vec one = hn::Set(tag, 1);
  const auto bits = hn::BitCast(integers, hn::Add(x, one));
  const auto exponent = hn::ShiftRight<23>(hn::Sub(bits, hn::Set(integers, kBitsOfRootHalf)));
  const Vec mantissa = hn::BitCast(tag, hn::Sub(bits, hn::ShiftLeft<23>(exponent)));
  const Vec ratio = hn::Div(hn::Sub(mantissa, one), hn::Add(mantissa, one));
  const Vec square = hn::Mul(ratio, ratio);
  Vec series = times_plus(square, hn::Set(tag, 0.41222F), hn::Set(tag, 0.666546F));
  series = times_plus(square, series, hn::Set(tag, 2));
  return times_plus(hn::ConvertTo(tag, exponent), hn::Set(tag, std::numbers::ln2_v<float>),
                    hn::Mul(ratio, series));
}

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
    part.store(log_one_plus(sum), features);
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

/// The odds of a block's sites, and their sums in runs. Runs are summed as trees, so a sum does not
/// depend on where the block begins.
struct BlockOdds {
  static constexpr std::size_t kSites = kBlock + 2 * kFlank - kWidth + 1;

  std::array<Strands, kSites> sites;
  std::array<Lanes, kSites> fours;
  std::array<Lanes, kSites> sixteens;

  HWY_INLINE void fill(const Group& group, const std::uint8_t* pairs, std::size_t count,
                       Part part) {
    for (std::size_t site = 0; site < count; ++site) {
      Vec forward = hn::Set(Tag{}, 1);
      Vec reverse = forward;
      read_site(group, pairs + site, part, forward, reverse);
      part.store(forward, sites[site][0]);
      part.store(reverse, sites[site][1]);
      part.store(hn::Add(forward, reverse), fours[site]);
    }
    for (std::size_t i = 0; i + 4 <= count; ++i) part.store(sum(&fours[i], 1, part), fours[i]);
    for (std::size_t i = 0; i + 16 <= count; ++i) part.store(sum(&fours[i], 4, part), sixteens[i]);
  }

  static HWY_INLINE Vec sum(const Lanes* four, std::size_t step, Part part) {
    return hn::Add(hn::Add(part.load(four[0]), part.load(four[step])),
                   hn::Add(part.load(four[2 * step]), part.load(four[3 * step])));
  }
};

/// One site's odds on both strands, each times its ratio.
HWY_INLINE Vec changed(Vec forward, Vec reverse, const Strands& ratios, Part part) {
  return times_plus(forward, part.load(ratios[0]), hn::Mul(reverse, part.load(ratios[1])));
}

void substitute(const Group& group, const Base* bases, std::size_t count, Lanes* out,
                std::size_t stride) {
  static_assert(kNeighbours == 16 && kWidth == 16 + 4);
  std::array<std::uint8_t, kBlock + 2 * kFlank> pairs;
  const Base* first = bases - kFlank;
  for (std::size_t i = 0; i + 1 < count + 2 * kFlank; ++i) pairs[i] = 5 * first[i] + first[i + 1];
  BlockOdds odds;
  for (Part part; part.valid(); part.next()) {
    odds.fill(group, pairs.data(), count + 2 * kFlank - kWidth + 1, part);
    for (std::size_t at = 0; at < count; ++at) {
      // No site covers N, so any row of ratios will do there.
      const Base ref = bases[at] % 4;
      const Vec beside =
          hn::Add(part.load(odds.sixteens[at]), part.load(odds.sixteens[at + kFlank + 1]));
      const Vec covering = hn::Add(part.load(odds.sixteens[at + kNeighbours]),
                                   part.load(odds.fours[at + kNeighbours + 16]));
      Vec alt0 = beside;
      Vec alt1 = beside;
      Vec alt2 = beside;
      // Unrolled further, this spills registers.
#pragma GCC unroll 2
      for (std::size_t column = 0; column < kWidth; ++column) {
        const Vec forward = part.load(odds.sites[at + kFlank - column][0]);
        const Vec reverse = part.load(odds.sites[at + kFlank - column][1]);
        const auto& ratios = group.ratios[column][ref];
        alt0 = hn::Add(alt0, changed(forward, reverse, ratios[0], part));
        alt1 = hn::Add(alt1, changed(forward, reverse, ratios[1], part));
        alt2 = hn::Add(alt2, changed(forward, reverse, ratios[2], part));
      }
      Lanes* alleles = out + at * kAlleles * stride;
      part.store(log_one_plus(hn::Add(beside, covering)), alleles[0]);
      part.store(log_one_plus(alt0), alleles[stride]);
      part.store(log_one_plus(alt1), alleles[2 * stride]);
      part.store(log_one_plus(alt2), alleles[3 * stride]);
    }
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
