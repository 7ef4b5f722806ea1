#include "builder/genome/open_regions.hpp"

#include <algorithm>

#include "builder/io/bed.hpp"

namespace cisdex {
namespace {

/// Sorts `intervals` and joins those that overlap or touch.
void merge_intervals(std::vector<Interval>& intervals) {
  std::ranges::sort(intervals);
  std::size_t kept = 0;
  for (const Interval interval : intervals) {
    if (kept > 0 && interval.begin <= intervals[kept - 1].end) {
      intervals[kept - 1].end = std::max(intervals[kept - 1].end, interval.end);
    } else if (interval.begin < interval.end) {
      intervals[kept++] = interval;
    }
  }
  intervals.resize(kept);
}

}  // namespace

SiteIndex<Interval> read_open_regions(std::span<const std::string> paths, const Contigs& contigs,
                                      Reporter& reporter) {
  std::vector<std::vector<Interval>> open(contigs.size());
  const auto add = [&](const BedRow& row) {
    open[row.region.contig].push_back({row.region.begin, row.region.end});
  };
  for (const std::string& path : paths) check_rows(path, read_bed(path, contigs, add), reporter);
  for (auto& intervals : open) merge_intervals(intervals);
  return SiteIndex<Interval>(std::move(open));
}

}  // namespace cisdex
