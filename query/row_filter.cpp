#include "query/row_filter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cisdex/error.hpp"
#include "schema/text.hpp"

namespace cisdex::detail {
namespace {

void require_factor(const std::vector<Track>& tracks, const std::string& factor) {
  std::vector<std::string> names;
  for (const Track track : tracks) {
    for (const MotifName& motif : track.motifs()) {
      if (MotifEffect{&motif}.is(factor)) return;
      names.push_back(motif.factor);
    }
  }
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  throw InputError(
      fmt::format("these tracks have no motif {}; {}", quote(factor), suggest(factor, names)));
}

std::int32_t least_code(Track track, double percentile) {
  const Codebook& codebook = track.state().codebook();
  std::int32_t code = 0;
  while (code < codebook.max_code() && track.percentile(codebook.value(code)) < percentile) ++code;
  return code;
}

}  // namespace

RowFilter::RowFilter(Filter filter, const std::vector<Track>& tracks) : filter_(std::move(filter)) {
  for (const std::string& factor : filter_.factors) require_factor(tracks, factor);
  if (!looks_at_scores()) return;
  for (const Track track : tracks) {
    Test test{track, 0, {}};
    if (filter_.min_percentile && !track.state().imported) {
      test.least_code = least_code(track, *filter_.min_percentile);
    }
    for (const MotifName& motif : track.motifs()) {
      test.wanted.push_back(std::ranges::any_of(
          filter_.factors, [&](const std::string& name) { return MotifEffect{&motif}.is(name); }));
    }
    tests_.push_back(std::move(test));
  }
}

bool RowFilter::keeps(const Hit& hit) const {
  const auto ranks_high = [&](const Test& test) {
    return hit.percentile(test.track).value_or(-1) >= filter_.min_percentile;
  };
  const auto disturbs_factor = [&](const Test& test) {
    return std::ranges::any_of(hit.motifs(test.track), [&](const MotifEffect& effect) {
      return test.wanted[effect.motif - test.track.motifs().data()];
    });
  };
  return (!filter_.min_percentile || std::ranges::any_of(tests_, ranks_high)) &&
         (filter_.factors.empty() || std::ranges::any_of(tests_, disturbs_factor)) &&
         (filter_.rows == Rows::kAll || hit.known());
}

std::bitset<kBlockSize> RowFilter::candidates(CursorState& cursor, const Region& region) const {
  std::bitset<kBlockSize> offsets;
  for (const Test& test : tests_) {
    TrackReader& reader = cursor.reader(test.track);
    if (!filter_.factors.empty()) {
      for (const SlotMotif& motif : reader.block_motifs(region.contig, region.begin)) {
        if (motif.slot < kBlockSlots && test.wanted[motif.change.motif])
          offsets.set(motif.slot / kAlts);
      }
      continue;
    }
    if (test.least_code == 0) return offsets.set();
    std::array<std::int32_t, kBlockSlots> codes;
    reader.block(region.contig, region.begin).codes(0, codes);
    for (std::size_t slot = 0; slot < kBlockSlots; ++slot) {
      if (codes[slot] >= test.least_code || codes[slot] <= -test.least_code)
        offsets.set(slot / kAlts);
    }
  }
  return offsets;
}

}  // namespace cisdex::detail
