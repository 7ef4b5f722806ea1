#include "tools/cli/annotate/table_layout.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cisdex::cli {
namespace {

using Spellings = std::initializer_list<std::string_view>;

// From GWAS-SSF, the GWAS Catalog, PLINK, REGENIE, BOLT-LMM, SAIGE and METAL, in order of trust.
const Spellings kChrom = {"chromosome", "chrom", "chr", "chr_id", "chr_name", "hm_chrom", "contig"};
const Spellings kPos = {"base_pair_location", "pos",   "position", "bp", "genpos", "chr_pos",
                        "chr_position",       "hm_pos"};
const Spellings kId = {"rsid", "rsids",      "rs",         "rs_number", "snp",    "snps",   "snpid",
                       "id",   "variant_id", "markername", "markerid",  "marker", "variant"};
const Spellings kRef = {"ref", "ref_allele", "reference_allele"};
const Spellings kAlt = {"alt", "alt_allele", "alternate_allele"};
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

}  // namespace

bool TableLayout::accepts(const Header& header, const TableOptions& options) {
  const auto has = [&](const std::string& name, Spellings usual) {
    return header.find(usual) || (!name.empty() && header.find({name}));
  };
  return (options.by != "position" && has(options.rsid, kId)) ||
         (options.by != "rsid" && has(options.chrom, kChrom) && has(options.pos, kPos));
}

TableLayout::TableLayout(const Header& header, const TableOptions& options)
    : chrom_(find(header, options.chrom, kChrom)),
      pos_(find(header, options.pos, kPos)),
      id_(find(header, options.rsid, kId)),
      ref_(find(header, options.ref, kRef)),
      alt_(find(header, options.alt, kAlt)),
      effect_(find(header, options.effect, kEffect)),
      other_(find(header, options.other, kOther)) {
  if (options.by == "rsid" || !chrom_ || !pos_) chrom_ = pos_ = std::nullopt;
  if (options.by == "position") id_.reset();
  // SAIGE reports the effect of Allele2, where METAL and REGENIE report that of Allele1.
  if (options.effect.empty() && options.other.empty() && header.find({"AF_Allele2"})) {
    std::swap(effect_, other_);
  }
  if (!options.other.empty() && options.ref.empty() && options.alt.empty()) {
    ref_ = alt_ = std::nullopt;
  }
}

RowCells TableLayout::cells(const Fields& row) const {
  const auto cell = [&](const Index& index) {
    return index && !is_missing(row[*index]) ? row[*index] : std::string_view();
  };
  RowCells cells{cell(chrom_), cell(pos_), cell(id_), cell(ref_), cell(alt_), cell(effect_), true};
  // The GWAS Catalog writes rs123-T, or rs123-? if the allele is unknown.
  if (cells.effect.starts_with("rs")) take_until(cells.effect, '-');
  if (cells.effect == "?") cells.effect = {};
  // PLINK lists every ALT, and tests one.
  if (cells.second.find(',') != std::string_view::npos) cells.second = {};
  if (cells.second.empty() && cells.effect != cells.first) cells.second = cells.effect;
  if (cells.first.empty() || cells.second.empty()) {
    cells.first = cell(other_);
    cells.second = cells.effect;
    cells.first_is_ref = false;
  }
  return cells;
}

std::string TableLayout::describe(const Header& header) const {
  std::string text;
  const auto add = [&](std::string_view role, const Index& index) {
    if (index) text += fmt::format("{}{} {}", text.empty() ? "" : ", ", role, header.names[*index]);
  };
  add("chromosome", chrom_);
  add("position", pos_);
  add("rsID", id_);
  add("REF", ref_);
  add("ALT", alt_);
  add("effect allele", effect_);
  add("other allele", other_);
  return "columns: " + text;
}

}  // namespace cisdex::cli
