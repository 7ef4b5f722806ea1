#include "builder/genome/peaks.hpp"

#include "builder/io/bed.hpp"
#include "schema/text.hpp"

namespace cisdex {
namespace {

constexpr std::size_t kScoreColumn = 4;
constexpr std::size_t kSignalColumn = 6;
constexpr std::size_t kSummitColumn = 9;

/// Columns past the third hold whatever the producer chose, so text there is not an error.
std::optional<double> optional_number(const BedRow& row, std::size_t column) {
  if (column >= row.fields.size()) return std::nullopt;
  std::string cell(row.fields[column]);
  std::ranges::replace(cell, ',', '.');
  return parse_number(cell);
}

/// BED12 has a list of block sizes after its block count; narrowPeak ends with the summit.
bool is_narrow_peak(const BedRow& row) {
  const Fields& fields = row.fields;
  return fields.size() > kSummitColumn &&
         (fields.size() < 12 || parse_integer(fields[6]).value_or(-1) < row.region.begin ||
          parse_integer(fields[7]).value_or(-1) < row.region.begin);
}

Peak peak_of(const BedRow& row) {
  const Region& region = row.region;
  Peak peak{region.begin, std::max(region.end, region.begin + 1), (region.begin + region.end) / 2};
  const bool narrow = is_narrow_peak(row);
  if (narrow) {
    const Position offset = parse_integer(row.fields[kSummitColumn]).value_or(-1);
    if (offset >= 0 && offset <= region.size()) peak.summit = region.begin + offset;
  }
  const bool has_signal = narrow || row.fields.size() == 9;
  const auto signal = optional_number(row, has_signal ? kSignalColumn : kScoreColumn);
  peak.strength = static_cast<float>(signal.value_or(0));
  return peak;
}

void rank_strengths(std::vector<std::vector<Peak>>& by_contig) {
  std::vector<float> signals;
  for (const auto& peaks : by_contig) {
    for (const Peak& peak : peaks) signals.push_back(peak.strength);
  }
  std::ranges::sort(signals);
  for (auto& peaks : by_contig) {
    for (Peak& peak : peaks) {
      const auto ties = std::equal_range(signals.begin(), signals.end(), peak.strength);
      const auto ranks = (ties.first - signals.begin()) + (ties.second - signals.begin());
      peak.strength = static_cast<float>(ranks) / static_cast<float>(2 * signals.size());
    }
  }
}

}  // namespace

SiteIndex<Peak> read_peaks(const std::string& path, const Contigs& contigs, Reporter& reporter) {
  std::vector<std::vector<Peak>> peaks(contigs.size());
  const BedCounts counts = read_bed(
      path, contigs, [&](const BedRow& row) { peaks[row.region.contig].push_back(peak_of(row)); });
  check_rows(path, counts, reporter);
  rank_strengths(peaks);
  return SiteIndex<Peak>(std::move(peaks));
}

}  // namespace cisdex
