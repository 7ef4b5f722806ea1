#include "tools/cli/annotate/declarations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "builder/io/fields.hpp"
#include "builder/io/vcf.hpp"

namespace cisdex::cli {
namespace {

/// By Declarations::Kind.
constexpr std::array<std::string_view, 5> kSections = {"contig", "FILTER", "INFO", "INFO",
                                                       "FORMAT"};
constexpr std::string_view kSiteColumns = "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO";

/// The usual keys have the shape that the VCF specification reserves; any other is kept as text.
std::string_view shape_of(const std::string& key) {
  static const std::map<std::string, std::string_view> kReserved = {
      {"INFO/AC", "A,Type=Integer"},   {"INFO/AF", "A,Type=Float"},
      {"INFO/AN", "1,Type=Integer"},   {"INFO/DP", "1,Type=Integer"},
      {"INFO/END", "1,Type=Integer"},  {"INFO/NS", "1,Type=Integer"},
      {"INFO/MQ", "1,Type=Float"},     {"INFO/AA", "1,Type=String"},
      {"FORMAT/GT", "1,Type=String"},  {"FORMAT/AD", "R,Type=Integer"},
      {"FORMAT/DP", "1,Type=Integer"}, {"FORMAT/GQ", "1,Type=Integer"},
      {"FORMAT/GL", "G,Type=Float"},   {"FORMAT/GP", "G,Type=Float"},
      {"FORMAT/PL", "G,Type=Integer"}, {"FORMAT/PS", "1,Type=Integer"}};
  const auto found = kReserved.find(key);
  return found == kReserved.end() ? ".,Type=String" : found->second;
}

/// Such as "INFO/AF" for the line that declares AF.
std::string declared_by(std::string_view line) {
  const std::string_view id = header_attribute(line, "ID");
  line.remove_prefix(std::min<std::size_t>(2, line.size()));
  return fmt::format("{}/{}", take_until(line, '='), id);
}

}  // namespace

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
      const std::string_view entry = take_until(entries, ';');
      const std::size_t equals = entry.find('=');
      add(equals == std::string_view::npos ? kFlag : kInfo, entry.substr(0, equals));
    }
    for (auto keys = take_until(line, '\t'); !keys.empty();) add(kFormat, take_until(keys, ':'));
  }
}

Declarations& Declarations::operator+=(const Declarations& other) {
  for (std::size_t i = 0; i < used_.size(); ++i) {
    used_[i].insert(other.used_[i].begin(), other.used_[i].end());
  }
  return *this;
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

std::string Declarations::declaration(Kind kind, const std::string& name) {
  const std::string_view section = kSections[kind];
  if (kind == kContig) return fmt::format("##contig=<ID={}>\n", name);
  std::string shape;
  if (kind != kFilter) {
    shape =
        fmt::format("Number={},",
                    kind == kFlag ? "0,Type=Flag" : shape_of(fmt::format("{}/{}", section, name)));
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
