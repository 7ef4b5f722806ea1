#include "tools/cli/annotate/declarations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "builder/io/fields.hpp"
#include "builder/io/vcf.hpp"

namespace cisdex::cli {
namespace {

/// By Declarations::Kind.
constexpr std::array<std::string_view, 5> kSections = {"contig", "FILTER", "INFO", "INFO",
                                                       "FORMAT"};
constexpr std::string_view kSiteColumns = "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO";

/// By Declarations::Type.
constexpr std::array<std::string_view, 3> kTypes = {"Integer", "Float", "String"};

/// Such as "INFO/AF" for the line that declares AF.
std::string declared_by(std::string_view line) {
  const std::string_view id = header_attribute(line, "ID");
  line.remove_prefix(std::min<std::size_t>(2, line.size()));
  return fmt::format("{}/{}", take_until(line, '='), id);
}

}  // namespace

Declarations::Declarations(const std::vector<std::string>& header) {
  Names declared;
  for (const std::string& line : header) declared.insert(declared_by(line));
  for (const Reserved& key : kReserved) {
    if (key.type == kString ||
        declared.contains(fmt::format("{}/{}", kSections[key.kind], key.key)))
      continue;
    types_[key.kind].emplace(key.key, key.type);
  }
}

void Declarations::check(Kind kind, std::string_view key, std::string_view value) {
  const auto found = types_[kind].find(key);
  if (found == types_[kind].end()) return;
  while (!value.empty()) {
    const std::string_view item = take_until(value, ',');
    if (item == ".") continue;
    const std::string_view digits = item.substr(item.starts_with('-') ? 1 : 0);
    const bool whole = digits.find_first_not_of("0123456789") == std::string_view::npos;
    // A float would round a whole number that is too large for BCF.
    const bool fits = std::abs(parse_number(item).value_or(HUGE_VAL)) < (whole ? 2.1e9 : 1e38);
    found->second = std::max(found->second, !fits ? kString : whole ? kInteger : kFloat);
  }
}

void Declarations::scan_samples(std::string_view keys, std::string_view samples) {
  bool any_typed = false;
  for (std::string_view rest = keys; !rest.empty();) {
    const std::string_view key = take_until(rest, ':');
    add(kFormat, key);
    any_typed |= types_[kFormat].contains(key);
  }
  while (any_typed && !samples.empty()) {
    std::string_view values = take_until(samples, '\t');
    for (std::string_view rest = keys; !rest.empty();) {
      const std::string_view key = take_until(rest, ':');
      check(kFormat, key, take_until(values, ':'));
    }
  }
}

void Declarations::add(Kind kind, std::string_view name) {
  if (!name.empty() && name != "." && !used_[kind].contains(name)) used_[kind].emplace(name);
}

void Declarations::scan(const Lines& lines) {
  for (std::string_view text = lines.text; !text.empty();) {
    std::string_view line = take_until(text, '\n');
    if (line.starts_with('#') || is_blank(line)) continue;
    add(kContig, take_until(line, '\t'));
    for (int column = 1; column < 6; ++column) take_until(line, '\t');
    for (auto names = take_until(line, '\t'); !names.empty();) add(kFilter, take_until(names, ';'));
    for (auto entries = take_until(line, '\t'); !entries.empty();) {
      std::string_view entry = take_until(entries, ';');
      const Kind kind = entry.find('=') == std::string_view::npos ? kFlag : kInfo;
      const std::string_view key = take_until(entry, '=');
      add(kind, key);
      check(kind, key, entry);
    }
    const std::string_view keys = take_until(line, '\t');
    scan_samples(keys, line);
  }
}

void Declarations::take(Declarations& other) {
  for (std::size_t i = 0; i < kKinds; ++i) {
    used_[i].merge(std::exchange(other.used_[i], {}));
    for (auto& [key, type] : types_[i]) type = std::max(type, other.types_[i].at(key));
  }
}

void Declarations::expect(const Contigs& contigs, const std::vector<std::string>& header) {
  Names lacking = used_[kContig];
  for (const std::string& line : header) {
    if (line.starts_with("##contig=")) lacking.erase(std::string(header_attribute(line, "ID")));
  }
  if (lacking.empty()) return;
  const std::string prefix = lacking.begin()->starts_with("chr") ? "chr" : "";
  for (const Contig& contig : contigs.list()) {
    add(kContig, prefix + contig.name.substr(contig.name.starts_with("chr") ? 3 : 0));
  }
}

std::string Declarations::declaration(Kind kind, const std::string& name) const {
  const std::string_view section = kSections[kind];
  if (kind == kContig) return fmt::format("##contig=<ID={}>\n", name);
  std::string shape = kind == kFlag ? "Number=0,Type=Flag," : "";
  if (kind == kInfo || kind == kFormat) {
    const auto* reserved = std::ranges::find_if(
        kReserved, [&](const Reserved& key) { return key.kind == kind && key.key == name; });
    const auto type = types_[kind].find(name);
    shape = fmt::format("Number={},Type={},", reserved == kReserved.end() ? '.' : reserved->number,
                        kTypes[type == types_[kind].end() ? kString : type->second]);
  }
  return fmt::format("##{}=<ID={},{}Description=\"Not declared in the original file\">\n", section,
                     name, shape);
}

std::string Declarations::complete(const std::vector<std::string>& header,
                                   std::span<const Column> columns) const {
  Names own;
  for (const Column& column : columns) own.insert("INFO/" + column.info_key);
  Names declared = own;
  declared.insert("FILTER/PASS");
  std::string text = header[0].starts_with("##fileformat=") ? "" : "##fileformat=VCFv4.2\n";
  for (const std::string& line : std::span(header).first(header.size() - 1)) {
    const std::string key = declared_by(line);
    declared.insert(key);
    if (!own.contains(key)) text += line + '\n';
  }
  for (const Kind kind : {kContig, kFilter, kInfo, kFlag, kFormat}) {
    for (const std::string& name : used_[kind]) {
      if (declared.insert(fmt::format("{}/{}", kSections[kind], name)).second) {
        text += declaration(kind, name);
      }
    }
  }
  for (const Column& column : columns) text += column.vcf_header();
  const bool stops_early = std::ranges::count(header.back(), '\t') < 7;
  return text.append(stops_early ? kSiteColumns : header.back()) + '\n';
}

}  // namespace cisdex::cli
