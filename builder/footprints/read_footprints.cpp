#include "builder/footprints/read_footprints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "builder/io/bed.hpp"
#include "builder/io/table.hpp"
#include "schema/limits.hpp"

namespace cisdex {
namespace {

constexpr std::string_view kBoundSuffix = "_bound";

/// Where a file keeps what. Without a line of column names, that is as in BED.
struct Layout {
  std::size_t motif = 3;
  std::optional<std::size_t> strand = 5;
  std::optional<std::size_t> tissue;
  /// TOBIAS's overview lists unbound sites too, with a 0 or 1 per condition.
  std::vector<std::pair<std::size_t, std::string>> bound;

  void read_names(std::string_view line) {
    if (lower(line).find("start") == std::string::npos) return;
    Fields fields;
    split_fields(line, guess_separator(line), fields);
    if (fields.size() < 4 || !lower(fields[1]).ends_with("start")) return;
    const Header header{{fields.begin(), fields.end()}};
    *this = {header.find({"motif", "motif_id", "TFBS_name", "factor", "TF", "name"}).value_or(3),
             header.find({"strand", "TFBS_strand"}),
             header.find({"tissue", "tissues", "cell_type"}),
             {}};
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (!fields[i].ends_with(kBoundSuffix)) continue;
      bound.emplace_back(i, fields[i].substr(0, fields[i].size() - kBoundSuffix.size()));
    }
  }
};

std::string_view cell(const BedRow& row, std::size_t column) {
  return column < row.fields.size() ? row.fields[column] : std::string_view();
}

/// centiSNP rows are BED9 with a colour, then a SNP's 0-based position or 0, its alleles and their
/// log-odds. BED12 has a list of block sizes where the first allele would be.
bool is_centisnp(const Fields& fields) {
  return fields.size() > 10 && parse_integer(fields[6]) && parse_integer(fields[7]) &&
         std::ranges::count(fields[8], ',') == 2 && !parse_integer(fields[10].substr(0, 1));
}

/// False if the row's SNP is not in its footprint, and so is left out.
bool read_snp(const BedRow& row, Footprint& footprint) {
  const Fields& fields = row.fields;
  if (fields.size() < 14) throw InputError("a centiSNP row has 14 columns");
  if (is_missing(fields[10]) && is_missing(fields[11])) return true;
  const Position snp = integer_cell(fields[9], "the SNP's position");
  // The published annotation also has SNPs at a footprint's end coordinate.
  if (snp == footprint.end && row.region.size() < kMaxFootprintLength) ++footprint.end;
  if (snp < footprint.begin || snp >= footprint.end) return false;
  footprint.snp = snp;
  const auto base = [](std::string_view allele) {
    return allele.size() == 1 ? base_of(allele[0]) : kN;
  };
  footprint.ref = base(fields[10]);
  footprint.alt = base(fields[11]);
  if (footprint.ref == kN || footprint.alt == kN || footprint.ref == footprint.alt) {
    throw InputError(fmt::format("{} to {} is not a SNP", quote(fields[10]), quote(fields[11])));
  }
  const auto log_odds = [&](std::string_view text) {
    const auto value = number_cell(text, "the log-odds", row.separator);
    if (!value || std::abs(*value) > 1000)
      throw InputError("a SNP needs log-odds from -1000 to 1000");
    return static_cast<float>(*value);
  };
  footprint.ref_log_odds = log_odds(fields[12]);
  footprint.alt_log_odds = log_odds(fields[13]);
  return true;
}

Footprint footprint_of(const BedRow& row, const Layout& layout) {
  Footprint footprint{row.region.begin, row.region.end, std::string(cell(row, layout.motif))};
  if (is_missing(footprint.motif) || parse_number(footprint.motif)) {
    throw InputError(fmt::format(
        "a footprint needs its motif's name in column {}; regions without motifs go to --open",
        layout.motif + 1));
  }
  if (row.region.size() == 0 || row.region.size() > kMaxFootprintLength) {
    throw InputError(fmt::format("a footprint has from 1 to {} bases, not {}; peaks go to --open",
                                 kMaxFootprintLength, row.region.size()));
  }
  const std::string_view strand = layout.strand ? cell(row, *layout.strand) : "";
  if (strand == "+" || strand == "-") footprint.strand = strand[0];
  return footprint;
}

/// The tissues that the user asked for; all, if none.
class TissueFilter {
 public:
  explicit TissueFilter(std::span<const std::string> tissues) {
    for (const std::string& tissue : tissues) used_[lower(tissue)] = false;
  }

  bool keeps(const BedRow& row, const Layout& layout, const std::string& file_words) {
    bool kept = false;
    if (!layout.bound.empty()) {
      for (const auto& [column, tissue] : layout.bound) {
        if (integer_cell(cell(row, column), "the bound flag") != 0) kept |= wants(tissue);
      }
    } else if (used_.empty()) {
      kept = true;
    } else if (layout.tissue) {
      for (const auto tissue : split(cell(row, *layout.tissue), ',')) kept |= wants(trim(tissue));
    } else {
      for (auto& [tissue, used] : used_) {
        if (file_words.find(words_of(tissue)) != std::string::npos) kept = used = true;
      }
    }
    return kept;
  }

  void require_all_used() const {
    for (const auto& [tissue, used] : used_) {
      if (used) continue;
      throw InputError(fmt::format(
          "no footprint is from the tissue {}; it must be in a tissue column or a file's name",
          quote(tissue)));
    }
  }

  /// In lower case, with a space before and after each word.
  static std::string words_of(std::string_view name) {
    std::string words = fmt::format(" {} ", lower(name));
    std::ranges::replace_if(
        words, [](char c) { return c == '_' || c == '.' || c == '-'; }, ' ');
    return words;
  }

 private:
  bool wants(std::string_view tissue) {
    const auto found = used_.find(lower(tissue));
    if (found == used_.end()) return used_.empty();
    return found->second = true;
  }

  std::map<std::string, bool> used_;
};

}  // namespace

FootprintSet read_footprints(std::span<const std::string> paths,
                             std::span<const std::string> tissues, const Contigs& contigs,
                             Reporter& reporter) {
  FootprintSet set(contigs.size());
  TissueFilter filter(tissues);
  std::uint64_t rows = 0;
  for (const std::string& path : paths) {
    const std::string words =
        TissueFilter::words_of(std::filesystem::path(path).filename().string());
    Layout layout;
    std::uint64_t stray_snps = 0;
    const auto visit = [&](const BedRow& row) {
      Footprint footprint = footprint_of(row, layout);
      if (!filter.keeps(row, layout, words)) return;
      if (is_centisnp(row.fields) && !read_snp(row, footprint)) ++stray_snps;
      set.add(row.region.contig, footprint);
      if (set.motifs().size() > kMaxMotifs) {
        throw InputError(fmt::format("more than {} motifs; is column {} something else?",
                                     kMaxMotifs, layout.motif + 1));
      }
    };
    BedOptions options;
    options.heading = [&](std::string_view line) { layout.read_names(line); };
    const BedCounts counts = read_bed(path, contigs, visit, options);
    rows += counts.rows;
    // In a pool, such as TOBIAS's file per motif, some may well be empty.
    if (counts.rows > 0 || (rows == 0 && &path == &paths.back())) {
      check_rows(path, counts, reporter);
    } else if (counts.absent_contig > 0) {
      reporter.note(path + ": has no footprint on a contig of the reference");
    }
    if (stray_snps > 0) {
      reporter.note(
          fmt::format("{}: left out {} outside the footprint", path, counted(stray_snps, "SNP")));
    }
  }
  filter.require_all_used();
  if (set.motifs().empty()) throw InputError("none of the footprints' sites is bound");
  set.finish();
  return set;
}

}  // namespace cisdex
