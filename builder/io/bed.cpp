#include "builder/io/bed.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "builder/io/contig_lookup.hpp"
#include "builder/io/text_file.hpp"
#include "schema/text.hpp"

namespace cisdex {
namespace {

constexpr int kMaxTitleLines = 20;

bool is_remark(std::string_view line) {
  line = trim(line);
  if (line.starts_with('"')) line.remove_prefix(1);
  const std::string_view word = line.substr(0, line.find_first_of(" \t,;"));
  return is_comment(line) || word == "track" || word == "browser" || is_blank(line);
}

class BedParser {
 public:
  BedParser(const Contigs& contigs, const BedOptions& options)
      : contigs_(contigs), lookup_(contigs), options_(options) {}

  /// The row, or null for a line that is not a row on one of the genome's contigs.
  const BedRow* parse(std::string_view line) {
    if (line.starts_with("##fileformat=VCF")) throw InputError("this is a VCF, not a BED file");
    const bool remark = is_remark(line);
    if (!remark) split(line);
    if (remark || is_title()) {
      if (options_.heading) options_.heading(line);
      return nullptr;
    }
    const Fields& fields = row_.fields;
    const bool single = options_.positions && fields.size() == 2;
    if (fields.size() < 3 && !single) {
      throw InputError("a BED row needs a contig, a start and an end");
    }
    Position begin = integer_cell(fields[1], "the start");
    Position end = single ? begin : integer_cell(fields[2], "the end");
    if (begin < (single ? 1 : 0) || end < begin) {
      throw InputError(fmt::format("{} to {} is not an interval", begin, end));
    }
    if (single) --begin;
    const auto contig = lookup_(fields[0]);
    if (!contig) {
      if (counts.absent_contig++ == 0) counts.absent_name = fields[0];
      return nullptr;
    }
    const Position length = contigs_[*contig].length;
    if (end > length && !options_.clip) {
      throw InputError(fmt::format(
          "{} is past the end of {} ({} bases); the file is probably from another assembly", end,
          fields[0], length));
    }
    row_.region = {*contig, std::min(begin, length), std::min(end, length)};
    ++counts.rows;
    return &row_;
  }

  bool started() const { return counts.rows + counts.absent_contig > 0; }
  bool saw_titles() const { return titles_ > 1; }

  BedCounts counts;

 private:
  void split(std::string_view line) {
    if (started()) split_fields(line, row_.separator, row_.fields);
    if (started() && row_.fields.size() >= 3) return;
    row_.separator = guess_separator(line);
    split_fields(line, row_.separator, row_.fields);
    if (row_.fields.size() < 3 && row_.separator == '\t') split_fields(line, ' ', row_.fields);
  }

  /// Titles and column names stand above the first row; joined files repeat the names.
  bool is_title() {
    const Fields& fields = row_.fields;
    if (fields.size() >= 2 && parse_integer(fields[1])) {
      if (started() || lookup_(fields[0])) return false;
      if (fields.size() >= 3 ? parse_integer(fields[2]).has_value() : options_.positions) {
        return false;
      }
    }
    if (started()) return fields.size() >= 2 && lower(fields[1]).ends_with("start");
    return !lookup_(fields[0]) && ++titles_ <= kMaxTitleLines;
  }

  const Contigs& contigs_;
  ContigLookup lookup_;
  const BedOptions& options_;
  BedRow row_;
  int titles_ = 0;
};

}  // namespace

BedCounts read_bed(const std::string& path, const Contigs& contigs,
                   const std::function<void(const BedRow&)>& visit, const BedOptions& options) {
  TextFile file(path);
  return read_bed(file, contigs, visit, options);
}

BedCounts read_bed(TextFile& file, const Contigs& contigs,
                   const std::function<void(const BedRow&)>& visit, const BedOptions& options) {
  BedParser parser(contigs, options);
  for (Lines lines; file.next(lines);) {
    lines.for_each(file.path(), [&](std::string_view line) {
      if (const BedRow* row = parser.parse(line)) visit(*row);
    });
  }
  if (!parser.started() && parser.saw_titles()) {
    fail_at(file.path(), 0, "has no row of a contig, a start and an end; is it a BED file?");
  }
  return parser.counts;
}

void check_rows(const std::string& path, const BedCounts& counts, Reporter& reporter) {
  if (counts.rows > 0 && counts.absent_contig > 0) {
    reporter.note(fmt::format(
        "{}: {}; skipped {} more on contigs that the reference lacks, such as {}", path,
        counted(counts.rows, "region"), counts.absent_contig, quote(counts.absent_name)));
  }
  if (counts.rows > 0) return;
  fail_at(path, 0,
          counts.absent_contig == 0
              ? "has no regions"
              : fmt::format("none of its {} regions is on a contig of the reference; one is on {}",
                            counts.absent_contig, quote(counts.absent_name)));
}

}  // namespace cisdex
