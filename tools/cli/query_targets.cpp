#include "tools/cli/query_targets.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "builder/io/bed.hpp"
#include "builder/io/text_file.hpp"
#include "schema/text.hpp"
#include "schema/variant_id.hpp"

namespace cisdex::cli {
namespace {

/// Appends a target for each ALT of `variant`.
void add_alleles(const Variant& variant, std::vector<Target>& targets) {
  for (const std::string_view alt : split(variant.alt, ',')) {
    targets.emplace_back(Variant{variant.contig, variant.position, variant.ref, std::string(alt)});
  }
}

/// Appends what one word of a list names, if anything. A variant on an absent contig gets its row
/// like any other that is not found.
void add_listed(std::string_view word, const Contigs& contigs, std::vector<Target>& targets) {
  if (const auto id = RsId::try_parse(word)) {
    targets.emplace_back(*id);
    return;
  }
  const std::optional<VariantId> id = VariantId::split(word);
  if (id && id->extra.empty() && !contigs.find(id->contig)) {
    targets.emplace_back(Unknown{std::string(word)});
  } else if (const auto variant = contigs.variant(word)) {
    add_alleles(*variant, targets);
  }
}

/// Whether the line is one variant, whose commas are no row's separators.
bool is_one_variant(std::string_view line) {
  const std::optional<VariantId> id = VariantId::split(line);
  return id && id->extra.empty() && id->contig.find_first_of(", \t;") == std::string_view::npos &&
         id->alt.find_first_not_of("ACGTacgt,*") == std::string_view::npos && !line.ends_with(',');
}

}  // namespace

void parse_target(std::string_view text, const Contigs& contigs, std::vector<Target>& targets) {
  if (const auto id = RsId::try_parse(text); id && !contigs.find(text)) {
    targets.emplace_back(*id);
    return;
  }
  if (const auto variant = contigs.variant(text)) return add_alleles(*variant, targets);
  if (!contigs.find(text) && std::filesystem::is_regular_file(text)) {
    throw UsageError(quote(text) +
                     " is a file: give regions with -R, rsIDs with --ids, and a VCF or "
                     "GWAS table to cisdex annotate");
  }
  targets.emplace_back(contigs.region(text));
}

void read_region_file(const std::string& path, const Contigs& contigs, std::vector<Target>& targets,
                      Reporter& reporter) {
  std::uint64_t past_end = 0;
  const auto add = [&](const BedRow& row) {
    targets.emplace_back(row.region);
    if (row.region.begin == contigs[row.region.contig].length) ++past_end;
  };
  const BedCounts counts = read_bed(path, contigs, add, {.positions = true, .clip = true});
  if (counts.absent_contig > 0) {
    if (counts.rows == 0) at_line(path, 0, [&] { contigs.at(counts.absent_name); });
    check_rows(path, counts, reporter);
  }
  if (past_end > 0) {
    reporter.note(fmt::format("{}: has {} past a contig's end; is it of another assembly?", path,
                              counted(past_end, "region")));
  }
}

void parse_id_line(std::string_view line, const Contigs& contigs, std::vector<Target>& targets) {
  if (is_blank(line) || is_comment(line)) return;
  line = trim(line);
  if (const auto id = RsId::try_parse(line)) {
    targets.emplace_back(*id);
    return;
  }
  Fields fields;
  split_fields(line, is_one_variant(line) ? '\t' : guess_separator(line), fields);
  const std::size_t before = targets.size();
  for (std::string_view field : fields) {
    while (!field.empty()) add_listed(take_until(field, ';'), contigs, targets);
  }
  if (targets.size() == before)
    targets.emplace_back(Unknown{std::string(take_until(fields[0], '\t'))});
}

}  // namespace cisdex::cli
