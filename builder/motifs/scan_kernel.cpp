#include "builder/motifs/scan_kernel.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "builder/motifs/scan_kernel.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cisdex::scan::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::int16_t, kLanes>;

/// Gives the number of steps as a constant for usual motif lengths, so that their loops unroll.
template <std::size_t Steps = 1, typename Work>
HWY_INLINE auto with_steps(std::size_t steps, Work work) {
  if constexpr (Steps > 7) {
    return work(steps);
  } else {
    if (steps == Steps) return work(std::integral_constant<std::size_t, Steps>{});
    return with_steps<Steps + 1>(steps, work);
  }
}

HWY_INLINE auto entry(const Row* table, const std::uint8_t* triplets, std::size_t step,
                      std::size_t lane) {
  return hn::Load(Tag{}, table[step * kTriplets + triplets[step * kStep]].data() + lane);
}

HWY_INLINE auto score_of(const Row* scores, const std::uint8_t* triplets, std::size_t steps,
                         std::size_t lane) {
  auto sum = entry(scores, triplets, 0, lane);
  for (std::size_t step = 1; step < steps; ++step) {
    sum = hn::SaturatedAdd(sum, entry(scores, triplets, step, lane));
  }
  return sum;
}

HWY_INLINE auto gain_of(const Row* gains, const std::uint8_t* triplets, std::size_t steps,
                        std::size_t lane) {
  auto most = entry(gains, triplets, 0, lane);
  for (std::size_t step = 1; step < steps; ++step) {
    most = hn::Max(most, entry(gains, triplets, step, lane));
  }
  return most;
}

HWY_INLINE std::uint32_t bits_of(hn::Mask<Tag> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Tag{}, mask, bytes.data());
  std::uint32_t bits = 0;
  std::memcpy(&bits, bytes.data(), sizeof bits);
  return bits;
}

template <bool Near, typename Steps>
std::size_t find(const Group& group, const std::uint8_t* triplets, Steps steps,
                 std::span<Hit> hits) {
  const Tag tag;
  const Row* scores = group.scores.data();
  const Row* gains = group.gains.data();
  Hit* hit = hits.data();
  for (std::uint32_t position = 0; position < hits.size(); ++position) {
    std::uint32_t lanes = 0;
    for (std::size_t lane = 0; lane < kLanes; lane += hn::Lanes(tag)) {
      const auto score = score_of(scores, triplets + position, steps, lane);
      auto reach = score;
      if constexpr (Near) {
        reach = hn::SaturatedAdd(score, gain_of(gains, triplets + position, steps, lane));
      }
      hn::Store(score, tag, hit->scores.data() + lane);
      lanes |= bits_of(hn::Gt(reach, hn::Load(tag, group.floors.data() + lane))) << lane;
    }
    // Writing every position and keeping few avoids a branch that cannot be predicted.
    hit->lanes = lanes;
    hit->position = position;
    hit += lanes != 0 ? 1 : 0;
  }
  return hit - hits.data();
}

template <typename Steps>
Row best(const Group& group, const std::uint8_t* triplets, Steps steps, Interval focus) {
  const Tag tag;
  const Row* scores = group.scores.data();
  Row row;
  for (std::size_t lane = 0; lane < kLanes; lane += hn::Lanes(tag)) {
    auto most = hn::Set(tag, std::numeric_limits<std::int16_t>::min());
    Position at = std::max<Position>(0, focus.begin - static_cast<Position>(steps * kStep));
    for (; at < focus.begin; ++at) {
      const auto reaches = hn::Gt(hn::Load(tag, group.lengths.data() + lane),
                                  hn::Set(tag, static_cast<std::int16_t>(focus.begin - at)));
      most = hn::Max(most,
                     hn::IfThenElse(reaches, score_of(scores, triplets + at, steps, lane), most));
    }
    for (; at < focus.end; ++at) most = hn::Max(most, score_of(scores, triplets + at, steps, lane));
    hn::Store(most, tag, row.data() + lane);
  }
  return row;
}

std::size_t find_hits(const Group& group, const std::uint8_t* triplets, bool near,
                      std::span<Hit> hits) {
  return with_steps(group.steps, [&](auto steps) {
    return near ? find<true>(group, triplets, steps, hits)
                : find<false>(group, triplets, steps, hits);
  });
}

Row best_scores(const Group& group, const std::uint8_t* triplets, Interval focus) {
  return with_steps(group.steps, [&](auto steps) { return best(group, triplets, steps, focus); });
}

}  // namespace
}  // namespace cisdex::scan::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cisdex::scan {

HWY_EXPORT(find_hits);
HWY_EXPORT(best_scores);

std::size_t find_hits(const Group& group, const std::uint8_t* triplets, bool near,
                      std::span<Hit> hits) {
  return HWY_DYNAMIC_DISPATCH(find_hits)(group, triplets, near, hits);
}

Row best_scores(const Group& group, const std::uint8_t* triplets, Interval focus) {
  return HWY_DYNAMIC_DISPATCH(best_scores)(group, triplets, focus);
}

}  // namespace cisdex::scan
#endif
