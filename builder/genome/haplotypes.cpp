#include "builder/genome/haplotypes.hpp"

#include <algorithm>
#include <numeric>

namespace cisdex {
namespace {

/// How far an indel's repeat is followed.
constexpr Position kMaxRepeat = 1000;

std::vector<float> alt_conservation(const Stretch& stretch, const Haplotypes& both,
                                    Position flank) {
  std::vector<float> values = both.ref.conservation;
  if (both.alt.bases.size() == both.ref.bases.size()) return values;
  const float* first = stretch.conservation->data() + (both.core.begin - 1 - stretch.region.begin);
  const Position count = both.core.end - both.core.begin + 2;
  const double mean = std::accumulate(first, first + count, 0.0) / static_cast<double>(count);
  values.erase(values.begin() + flank, values.end() - flank);
  values.insert(values.begin() + flank, both.alt.bases.size() - 2 * flank,
                static_cast<float>(mean));
  return values;
}

}  // namespace

Region surroundings(const Variant& variant, Position flank) {
  const Position repeat = variant.ref.size() == variant.alt.size() ? 0 : kMaxRepeat;
  return {variant.contig, variant.position - flank - 1,
          variant.position + std::ssize(variant.ref) + repeat + flank + 1};
}

Haplotypes haplotypes(const Stretch& stretch, const Variant& variant, Position flank) {
  // Drop the anchor base, which stands on the right only at the start of a contig.
  std::string_view ref = variant.ref;
  std::string_view alt = variant.alt;
  Position begin = variant.position;
  const bool anchored = std::min(ref.size(), alt.size()) == 1;
  if (anchored && ref.back() == alt.back() && begin == 0) {
    ref.remove_suffix(1);
    alt.remove_suffix(1);
  } else if (anchored && ref.front() == alt.front()) {
    ref.remove_prefix(1);
    alt.remove_prefix(1);
    ++begin;
  }
  const Position allele_end = begin + std::ssize(ref);
  Position repeat = 0;
  if (ref.empty() != alt.empty()) {
    const std::string_view moved = ref.empty() ? alt : ref;
    while (repeat < kMaxRepeat &&
           *stretch.at(allele_end + repeat) == base_of(moved[repeat % std::ssize(moved)])) {
      ++repeat;
    }
  }

  Haplotypes both;
  both.core = {begin, allele_end + repeat};
  const Base* first = stretch.at(begin - flank);
  const Base* last = stretch.at(both.core.end + flank);
  both.ref.bases.assign(first, last);
  both.alt.bases.assign(first, stretch.at(begin));
  for (const char letter : alt) both.alt.bases.push_back(base_of(letter));
  both.alt.bases.insert(both.alt.bases.end(), stretch.at(allele_end), last);
  if (stretch.conservation) {
    const float* values = stretch.conservation->data() + (first - stretch.bases.data());
    both.ref.conservation.assign(values, values + (last - first));
    both.alt.conservation = alt_conservation(stretch, both, flank);
  }
  return both;
}

}  // namespace cisdex
