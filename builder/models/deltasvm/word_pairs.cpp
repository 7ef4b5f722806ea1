#include "builder/models/deltasvm/word_pairs.hpp"

#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "builder/models/deltasvm/word_pairs.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cisdex::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Slides a word along `pattern`, with a lane for each of its `shifts` against `text`.
std::uint64_t sum_over_shifts(std::span<const Base> pattern, const Base* text, std::size_t shifts,
                              std::size_t length, const std::uint8_t* value) {
  std::uint64_t sum = 0;
#if HWY_TARGET == HWY_SCALAR
  for (const Base* shifted = text; shifted < text + shifts; ++shifted) {
    int matches = 0;
    for (std::size_t i = length; i < pattern.size(); ++i) {
      matches += int{shifted[i] == pattern[i]} - int{shifted[i - length] == pattern[i - length]};
      sum += value[matches];
    }
  }
#else
  const hn::CappedTag<std::uint8_t, 64> bytes;
  const hn::Repartition<std::uint64_t, decltype(bytes)> words;
  const auto table = hn::LoadDup128(bytes, value);
  for (const Base* shifted = text; shifted < text + shifts; shifted += hn::Lanes(bytes)) {
    auto matches = hn::Zero(bytes);
    auto sums = hn::Zero(words);
    for (std::size_t i = length; i < pattern.size(); ++i) {
      const auto enters = hn::Eq(hn::LoadU(bytes, shifted + i), hn::Set(bytes, pattern[i]));
      const auto leaves =
          hn::Eq(hn::LoadU(bytes, shifted + i - length), hn::Set(bytes, pattern[i - length]));
      // A true mask is -1.
      matches =
          hn::Add(matches, hn::Sub(hn::VecFromMask(bytes, leaves), hn::VecFromMask(bytes, enters)));
      sums = hn::Add(sums, hn::SumsOf8(hn::TableLookupBytes(table, matches)));
    }
    sum += hn::GetLane(hn::SumOfLanes(words, sums));
  }
#endif
  return sum;
}

}  // namespace cisdex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cisdex {

HWY_EXPORT(sum_over_shifts);

std::uint64_t sum_over_word_pairs(std::span<const Base> bases, int length,
                                  const std::array<std::uint8_t, 16>& value) {
  constexpr Base kUnmatched = kN + 1;
  constexpr std::size_t kMaxLanes = 64;
  std::vector<Base> pattern(length, kN);
  pattern.insert(pattern.end(), bases.begin(), bases.end());
  pattern.insert(pattern.end(), length, kN);

  // Both strands, a word apart, with room for the pattern to hang off either end.
  const std::size_t both = 2 * bases.size() + length;
  std::vector<Base> text(both + 2 * pattern.size() + kMaxLanes, kUnmatched);
  for (std::size_t i = 0; i < bases.size(); ++i) {
    if (bases[i] == kN) continue;
    text[pattern.size() + i] = bases[i];
    text[pattern.size() + both - 1 - i] = complement(bases[i]);
  }
  return HWY_DYNAMIC_DISPATCH(sum_over_shifts)(pattern, text.data(), pattern.size() + both, length,
                                               value.data());
}

}  // namespace cisdex
#endif
