#include "cisdex/contigs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cisdex/error.hpp"
#include "schema/assemblies.hpp"
#include "schema/limits.hpp"
#include "schema/text.hpp"
#include "schema/variant_id.hpp"

namespace cisdex {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

/// The spelling that all names of one contig share.
std::string alias_of(std::string_view name) {
  std::string alias = lower(trim(name));
  if (const auto accession = human_accession(alias)) return accession->chromosome;
  if (alias.size() > 3 && alias.starts_with("chr")) alias.erase(0, 3);
  if (alias.size() == 2 && alias[0] == '0') alias.erase(0, 1);
  return alias == "mt" ? "m" : alias;
}

/// PLINK's names for the human chromosomes that have no number; 25 is the pseudoautosomal X.
std::string plink_alias(const std::string& alias) {
  if (alias == "23" || alias == "25" || alias == "xy" || alias == "par1" || alias == "par2") {
    return "x";
  }
  return alias == "24" ? "y" : alias == "26" ? "m" : alias;
}

std::string in_assembly(std::string_view assembly) {
  return assembly.empty() ? "" : fmt::format(" ({})", assembly);
}

/// tabix ignores commas wherever they stand.
Position region_bound(std::string_view bound, std::string_view region) {
  std::string digits(bound);
  std::erase(digits, ',');
  const auto value = parse_integer(digits);
  if (!value || *value < 0) {
    throw InputError(quote(region) + " is not a region such as chr20:1,000-2,000");
  }
  return *value;
}

}  // namespace

Contigs::Contigs(std::vector<Contig> contigs, std::string assembly)
    : contigs_(std::move(contigs)), assembly_(standard_assembly_name(std::move(assembly))) {
  if (contigs_.size() > kMaxContigs) {
    throw InputError(fmt::format("more than {} contigs, which is the limit", kMaxContigs));
  }
  for (ContigId id = 0; id < size(); ++id) {
    const Contig& contig = contigs_[id];
    if (contig.length < 0 || contig.length > kMaxContigLength) {
      throw InputError(fmt::format("contig {} is longer than the limit of {} bases",
                                   quote(contig.name), kMaxContigLength));
    }
    if (!by_name_.emplace(contig.name, id).second) {
      throw InputError(fmt::format("contig {} appears twice", quote(contig.name)));
    }
    const std::string alias = alias_of(contig.name);
    by_alias_.emplace(alias, id);
    if (assembly_.empty()) assembly_ = assembly_with(alias, contig.length);
  }
}

std::optional<ContigId> Contigs::find(std::string_view name) const {
  if (const auto exact = by_name_.find(std::string(name)); exact != by_name_.end()) {
    return exact->second;
  }
  if (const auto accession = human_accession(lower(trim(name)))) {
    if (assembly_.starts_with("GRCh") && !accession->assembly.empty() &&
        accession->assembly != assembly_) {
      throw InputError(fmt::format("{} belongs to {}, but the reference is {}", name,
                                   accession->assembly, assembly_));
    }
  }
  const std::string alias = alias_of(name);
  auto found = by_alias_.find(alias);
  if (found == by_alias_.end() && !by_alias_.contains("23")) {
    found = by_alias_.find(plink_alias(alias));
  }
  if (found == by_alias_.end()) return std::nullopt;
  return found->second;
}

ContigId Contigs::at(std::string_view name) const {
  if (const auto id = find(name)) return *id;
  std::vector<std::string> names;
  for (const Contig& contig : contigs_) names.push_back(contig.name);
  throw InputError(fmt::format("no contig {}; {}", quote(name), suggest(name, names)));
}

void Contigs::check_length(std::string_view name, Position length) const {
  const auto id = find(name);
  const std::string alias = alias_of(name);
  // hg19 and b37 are one assembly with two different mitochondria.
  if (!id || contigs_[*id].length == length || alias == "m") return;
  throw InputError(fmt::format(
      "contig {} has {} bases here{} but {} in the reference{}; the two are probably from "
      "different assemblies{}",
      name, length, in_assembly(assembly_with(alias, length)), contigs_[*id].length,
      in_assembly(assembly_),
      assembly_.empty() && contigs_[*id].length < length ? ", or the reference is cut short" : ""));
}

void Contigs::check_assembly(std::string_view what, std::string_view assembly) const {
  if (assembly.empty() || !assembly_.starts_with("GRCh")) return;
  const std::string name = standard_assembly_name(std::string(assembly));
  if (name == assembly_) return;
  throw InputError(fmt::format("{} belongs to {}, but the reference is {}", what, name, assembly_));
}

Region Contigs::region(std::string_view text) const {
  text = trim(text);
  std::string_view name = text;
  std::string_view range;
  const std::size_t brace = text.starts_with('{') ? text.rfind('}') : kNone;
  const std::size_t colon = text.rfind(':');
  if (brace != kNone && (brace + 1 == text.size() || brace + 1 == colon)) {
    name = text.substr(1, brace - 1);
    range = text.substr(std::min(brace + 2, text.size()));
  } else if (colon != kNone && !find(text)) {
    name = text.substr(0, colon);
    range = text.substr(colon + 1);
  }
  const ContigId contig = at(name);
  const Position length = contigs_[contig].length;
  const std::string_view first = take_until(range, '-');
  const Position begin = first.empty() ? 0 : std::max<Position>(region_bound(first, text) - 1, 0);
  const Position end = range.empty() ? length : region_bound(range, text);
  if (!range.empty() && end <= begin) {
    throw InputError(fmt::format("region {} ends before it begins", quote(text)));
  }
  return {contig, std::min(begin, length), std::min(end, length)};
}

std::optional<Variant> Contigs::variant(std::string_view text) const {
  text = trim(text);
  if (by_name_.contains(std::string(text))) return std::nullopt;
  const std::optional<VariantId> id = VariantId::split(text);
  if (!id || !id->extra.empty()) return std::nullopt;
  check_assembly(text, id->assembly);
  const Position position = std::max<Position>(parse_integer(id->position).value_or(0), 0) - 1;
  return Variant{at(id->contig), position, std::string(id->ref), std::string(id->alt)};
}

}  // namespace cisdex
