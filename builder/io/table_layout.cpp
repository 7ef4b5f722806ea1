#include "builder/io/table_layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "schema/variant_id.hpp"

namespace cisdex {
namespace {

using Spellings = std::initializer_list<std::string_view>;

// From GWAS-SSF, the GWAS Catalog, PLINK, REGENIE, BOLT-LMM, SAIGE and METAL, in order of trust.
const Spellings kChrom = {"chromosome", "chrom", "chr", "chr_id", "chr_name", "hm_chrom", "contig"};
const Spellings kPos = {"base_pair_location", "pos",    "position",    "bp", "genpos", "chr_pos",
                        "chr_position",       "hm_pos", "pos(1-based)"};
const Spellings kId = {"rsid", "rsids",      "rs",         "rs_number", "snp",    "snps",   "snpid",
                       "id",   "variant_id", "markername", "markerid",  "marker", "variant"};
const Spellings kRef = {"ref", "ref_allele", "reference_allele"};
const Spellings kAlt = {"alt", "alt_allele", "alternate_allele", "alternate"};
const Spellings kEffect = {"effect_allele",
                           "ea",
                           "a1",
                           "allele1",
                           "tested_allele",
                           "risk_allele",
                           "strongest_snp_risk_allele"};
const Spellings kOther = {"other_allele", "non_effect_allele", "nea", "oa",     "a2",
                          "allele0",      "allele2",           "a0",  "omitted"};

std::optional<std::size_t> find(const Header& header, const std::string& name, Spellings usual) {
  return name.empty() ? header.find(usual) : header.at(name);
}

/// The place in an identifier without usable alleles, such as 20:1000226 or 20:1000226:I:D.
std::optional<VariantId> place_in(std::string_view text) {
  const auto take_field = [&text] {
    const std::size_t end = text.find_first_of(":_-");
    return take_until(text, end == std::string_view::npos ? '\0' : text[end]);
  };
  VariantId id;
  id.contig = take_field();
  id.position = take_field();
  const bool is_place = parse_integer(id.position) && !parse_integer(take_field());
  return is_place ? std::optional(id) : std::nullopt;
}

/// Of the variants that `ids` lists, with `;` between IDs and `,` between ALTs, the only one that
/// can have the effect allele.
std::optional<VariantId> only_variant(std::string_view ids, std::string_view effect) {
  std::vector<VariantId> listed;
  while (!ids.empty()) {
    std::optional<VariantId> id = VariantId::split(take_until(ids, ';'));
    for (std::string_view alts = id ? id->alt : ""; id && !alts.empty();) {
      id->alt = take_until(alts, ',');
      listed.push_back(*id);
    }
  }
  if (listed.size() > 1) {
    std::erase_if(listed, [&](const VariantId& id) { return !same_allele(id.alt, effect); });
  }
  return listed.size() == 1 ? std::optional(listed[0]) : std::nullopt;
}

void read_alleles(const VariantId& id, RowCells& cells) {
  if (id.ref.empty()) return;
  const bool lacking = cells.first.empty() || cells.second.empty();
  const Variant named{0, 0, std::string(id.ref), std::string(id.alt)};
  if (lacking ||
      (cells.order == AlleleOrder::kUnknown && has_alleles(named, cells.first, cells.second))) {
    cells.first = id.ref;
    cells.second = id.alt;
    cells.order = AlleleOrder::kLikely;
  }
}

/// Fills in what the other cells leave out from an identifier such as 20:1000226:A:T.
void read_variant_id(RowCells& cells, bool places) {
  if (cells.id.find_first_of(":_-") == std::string_view::npos) return;
  std::optional<VariantId> id = only_variant(cells.id, cells.effect);
  if (id && RsId::try_parse(id->contig)) {  // IMPUTE2 writes rs123:1000226:A:T
    cells.id = id->contig;
    return read_alleles(*id, cells);
  }
  if (!places || cells.id.starts_with("rs")) return;
  if (!id) id = place_in(cells.id);
  if (!id) return;
  if (cells.pos.empty()) {
    cells.chrom = id->contig;
    cells.pos = id->position;
  }
  if (cells.pos == id->position) cells.assembly = id->assembly;
  read_alleles(*id, cells);
}

}  // namespace

bool RowCells::effect_is_foreign() const {
  return !effect.empty() && effect.find_first_not_of("ACGTacgt") == std::string_view::npos &&
         !first.empty() && !second.empty() && !same_allele(effect, first) &&
         !same_allele(effect, second);
}

bool TableLayout::accepts(const Header& header, const TableOptions& options) {
  const auto has = [&](const std::string& name, Spellings usual) {
    return header.find(usual) || (!name.empty() && header.find({name}));
  };
  return (options.by != "position" && has(options.rsid, kId)) ||
         (options.by != "rsid" && has(options.chrom, kChrom) && has(options.pos, kPos));
}

TableLayout::TableLayout(const Header& header, const TableOptions& options)
    : chrom(find(header, options.chrom, kChrom)),
      pos(find(header, options.pos, kPos)),
      id(find(header, options.rsid, kId)),
      ref(find(header, options.ref, kRef)),
      alt(find(header, options.alt, kAlt)),
      effect(find(header, options.effect, kEffect)),
      other(find(header, options.other, kOther)),
      places_by_id(options.by != "rsid") {
  // Without an ALT beside it, a column of this name more likely cites a paper.
  if (alt && !ref) ref = header.find({"reference"});
  if (options.by == "rsid" || !chrom || !pos) chrom = pos = std::nullopt;
  if (options.by == "position") id.reset();
  // SAIGE reports the effect of Allele2, where METAL and REGENIE report that of Allele1.
  if (options.effect.empty() && options.other.empty() && header.find({"AF_Allele2"})) {
    std::swap(effect, other);
  }
  if (!options.other.empty() && options.ref.empty() && options.alt.empty()) {
    ref = alt = std::nullopt;
  }
}

RowCells TableLayout::cells(const Fields& row) const {
  const auto cell = [&](const Index& index) {
    return index && !is_missing(row[*index]) ? row[*index] : std::string_view();
  };
  RowCells cells{cell(chrom),          cell(pos), cell(id), cell(ref), cell(alt), cell(effect),
                 AlleleOrder::kStated, {}};
  // The GWAS Catalog writes rs123-T, or rs123-? if the allele is unknown.
  if (cells.effect.starts_with("rs")) take_until(cells.effect, '-');
  if (cells.effect == "?") cells.effect = {};
  // PLINK lists every ALT, and tests one.
  if (cells.second.find(',') != std::string_view::npos) cells.second = {};
  if (cells.second.empty() && cells.effect != cells.first) cells.second = cells.effect;
  if (cells.first.empty() || cells.second.empty()) {
    cells.first = cell(other);
    cells.second = cells.effect;
    cells.order = AlleleOrder::kUnknown;
  }
  read_variant_id(cells, places_by_id);
  return cells;
}

std::string TableLayout::describe(const Header& header) const {
  std::string text;
  const auto add = [&](std::string_view role, const Index& index) {
    if (index) text += fmt::format("{}{} {}", text.empty() ? "" : ", ", role, header.names[*index]);
  };
  add("chromosome", chrom);
  add("position", pos);
  add("rsID", id);
  add("REF", ref);
  add("ALT", alt);
  add("effect allele", effect);
  add("other allele", other);
  return "columns: " + text;
}

bool same_allele(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return (x | 0x20) == (y | 0x20); });
}

bool has_alleles(const Variant& variant, std::string_view first, std::string_view second) {
  const auto fits = [&](std::string_view ref, std::string_view alt) {
    return (ref.empty() || same_allele(ref, variant.ref)) &&
           (alt.empty() || same_allele(alt, variant.alt));
  };
  return fits(first, second) || fits(second, first);
}

}  // namespace cisdex
