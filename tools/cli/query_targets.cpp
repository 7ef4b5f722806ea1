#include "tools/cli/query_targets.hpp"

#include <fmt/format.h>

#include "builder/io/bed.hpp"
#include "builder/io/text_file.hpp"
#include "schema/text.hpp"

namespace cisdex::cli {
namespace {

/// In a list, a variant on an absent contig gets its row like any other that is not found.
std::optional<Target> listed_target(std::string_view text, const Contigs& contigs) {
  if (const auto id = RsId::try_parse(text)) return *id;
  try {
    return contigs.variant(text);
  } catch (const InputError&) {
    contigs.find(text.substr(0, text.find(':')));  // throws again if it is of another assembly
    return Unknown{std::string(text)};
  }
}

}  // namespace

Target parse_target(std::string_view text, const Contigs& contigs) {
  if (const auto id = RsId::try_parse(text); id && !contigs.find(text)) return *id;
  if (auto variant = contigs.variant(text)) return *std::move(variant);
  return contigs.region(text);
}

void read_region_file(const std::string& path, const Contigs& contigs, std::vector<Target>& targets,
                      Reporter& reporter) {
  const BedCounts counts =
      read_bed(path, contigs, [&](const BedRow& row) { targets.emplace_back(row.region); },
               {.positions = true, .clip = true});
  if (counts.absent_contig == 0) return;
  if (counts.rows == 0) at_line(path, 0, [&] { contigs.at(counts.absent_name); });
  reporter.note(fmt::format("{}: {} regions are on contigs that the store lacks, such as {}", path,
                            counts.absent_contig, counts.absent_name));
}

void parse_id_line(std::string_view line, const Contigs& contigs, std::vector<Target>& targets) {
  if (is_blank(line) || is_comment(line)) return;
  if (auto target = listed_target(line, contigs)) return targets.push_back(*std::move(target));
  Fields fields;
  split_fields(line, guess_separator(line), fields);
  const std::size_t before = targets.size();
  for (std::string_view field : fields) {
    while (!field.empty()) {
      auto target = listed_target(take_until(field, ';'), contigs);
      if (target) targets.push_back(*std::move(target));
    }
  }
  if (targets.size() == before) targets.emplace_back(Unknown{std::string(take_until(fields[0], '\t'))});
}

}  // namespace cisdex::cli
