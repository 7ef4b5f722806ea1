#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "builder/io/table.hpp"

namespace cisdex {

/// The user's names for a table's columns. An empty one is looked for under its usual names.
struct TableOptions {
  std::string chrom;
  std::string pos;
  std::string rsid;
  std::string ref;
  std::string alt;
  std::string effect;
  std::string other;
  std::string by;  ///< "position" or "rsid" to ignore the other; empty to use what each row has.
};

/// How sure it is that a row's first allele is REF.
enum class AlleleOrder : std::uint8_t {
  kUnknown,
  kLikely,  ///< An ID has them so, though some tools sort an ID's alleles.
  kStated,  ///< The columns are REF and ALT.
};

/// What a row says of its variant. Any part may be empty.
struct RowCells {
  std::string_view chrom;
  std::string_view pos;
  std::string_view id;
  std::string_view first;   ///< An allele.
  std::string_view second;  ///< The other allele.
  std::string_view effect;
  AlleleOrder order = AlleleOrder::kUnknown;
  std::string_view assembly;  ///< That which `id` names, if it has the row's place.

  /// Whether the effect allele is a sequence other than the two alleles.
  bool effect_is_foreign() const;
};

/// Where a table keeps its variants.
struct TableLayout {
  using Index = std::optional<std::size_t>;

  static constexpr std::string_view kWanted =
      "an rsID column, or chromosome and position columns; name them with --rsid-column, or with "
      "--chrom-column and --pos-column";

  /// Whether `header` has the columns that place a row.
  static bool accepts(const Header& header, const TableOptions& options);

  /// Throws InputError for a column that `options` names and `header` lacks.
  TableLayout(const Header& header, const TableOptions& options);

  RowCells cells(const Fields& row) const;
  /// The columns in use, for the user to check.
  std::string describe(const Header& header) const;

  Index chrom;
  Index pos;
  Index id;
  Index ref;
  Index alt;
  Index effect;
  Index other;
  bool places_by_id;  ///< Whether an identifier such as 20:1000226:A:T gives a place and alleles.
};

/// In any case.
bool same_allele(std::string_view a, std::string_view b);

/// Whether these are the variant's alleles, in either order. An empty one fits any.
bool has_alleles(const Variant& variant, std::string_view first, std::string_view second);

}  // namespace cisdex
