#include "builder/evaluate/table_variants.hpp"

#include "builder/io/contig_lookup.hpp"
#include "builder/io/table_layout.hpp"

namespace cisdex {
namespace {

bool names_alleles(const TableLayout& layout) {
  return layout.ref || layout.alt || layout.effect || layout.other;
}

TableOptions options_of(const std::vector<std::string>& names, bool knows_ids) {
  TableOptions options;
  if (names.size() == 4) {
    options = {names[0], names[1], {}, names[2], names[3], {}, {}, "position"};
  } else if (names.size() == 1 && knows_ids) {
    options.rsid = names[0];
    options.by = "rsid";
  } else if (!names.empty()) {
    throw UsageError("--columns takes CHROM,POS,REF,ALT or, with --store, one column of IDs");
  }
  return options;
}

TableLayout layout_of(const Header& header, const TableOptions& options, bool knows_ids) {
  TableLayout layout(header, options);
  layout.places_by_id = true;
  if (!options.alt.empty()) layout.effect = layout.other = std::nullopt;
  const bool has_pair =
      (layout.ref && (layout.alt || layout.effect)) || (layout.effect && layout.other);
  if (!(layout.chrom && has_pair) && !(layout.id && knows_ids)) {
    throw InputError("has no columns CHROM, POS, REF and ALT; name yours with --columns");
  }
  if (names_alleles(layout) && !has_pair && !layout.effect) {
    throw InputError(
        "has a column of alleles, but neither an effect allele nor both REF and ALT (" +
        layout.describe(header) + "); name yours with --columns");
  }
  return layout;
}

/// The one variant that has the row's rsID and alleles.
std::optional<Variant> find_by_id(const RowCells& cells, const ScoreSource& source) {
  const std::optional<RsId> id = RsId::try_parse(cells.id);
  if (!id || !source.find) return std::nullopt;
  std::vector<Variant> variants = source.find(*id);
  std::erase_if(variants, [&](const Variant& variant) {
    return !has_alleles(variant, cells.first, cells.second);
  });
  return variants.size() == 1 ? std::optional(variants[0]) : std::nullopt;
}

RowVariant locate(const RowCells& cells, ContigLookup& contigs, const ScoreSource& source) {
  if (cells.chrom.empty() || cells.pos.empty() || cells.first.empty() || cells.second.empty()) {
    return {find_by_id(cells, source)};
  }
  // The reference often cannot tell an insertion from a deletion, but an rsID can.
  if (cells.order != AlleleOrder::kStated && cells.first.size() != cells.second.size()) {
    if (auto variant = find_by_id(cells, source)) return {std::move(variant)};
  }
  source.contigs->check_assembly(cells.id, cells.assembly);
  const std::optional<ContigId> contig = contigs(cells.chrom);
  if (!contig) return {.variant = std::nullopt, .unknown_contig = true};
  return {.variant = Variant{*contig, integer_cell(cells.pos, "the position") - 1,
                             std::string(cells.first), std::string(cells.second)},
          .ordered = cells.order != AlleleOrder::kUnknown};
}

void orient(RowVariant& row, std::string_view effect) {
  if (!row.variant || same_allele(effect, row.variant->alt)) return;
  row.effect_is_ref = same_allele(effect, row.variant->ref);
  if (!row.effect_is_ref) row.variant.reset();
}

}  // namespace

std::vector<RowVariant> table_variants(const VariantTable& table,
                                       const std::vector<std::string>& place,
                                       const ScoreSource& source, Reporter& reporter) {
  const bool knows_ids = source.find != nullptr;
  const TableOptions options = options_of(place, knows_ids);
  const TableLayout layout =
      at_line(table.path(), 0, [&] { return layout_of(table.header(), options, knows_ids); });
  reporter.note(layout.describe(table.header()));
  std::vector<RowVariant> rows;
  ContigLookup contigs(*source.contigs);
  table.for_each([&](const Fields& fields) {
    const RowCells cells = layout.cells(fields);
    RowVariant& row = rows.emplace_back(locate(cells, contigs, source));
    if (names_alleles(layout)) orient(row, layout.effect ? cells.effect : cells.second);
  });
  return rows;
}

}  // namespace cisdex
