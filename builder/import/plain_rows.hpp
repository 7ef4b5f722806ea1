#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "builder/import/row_batch.hpp"
#include "builder/io/table.hpp"

namespace cisdex {

/// The columns of CHROM, POS, REF and ALT.
using SiteColumns = std::array<std::size_t, 4>;

/// The quick way through the rows that make up nearly all of a large table: SNVs on the contig of
/// the row before, with bare numbers and no quotes. Any other row is left to Header::split.
class PlainRows {
 public:
  /// `values` gives each track's column.
  PlainRows(const Header& header, const SiteColumns& site, std::span<const std::size_t> values);

  /// Stages the rows at the start of `text`, which ends in '\n', up to one that is not plain or not
  /// on `contig`. Removes them from `text`, and returns how many they were.
  std::size_t take(std::string_view& text, std::string_view contig, RowBatch& batch,
                   std::span<std::optional<Decimal>> values) const;

 private:
  /// The role of a column, if it is not the number of a track. The first four are as in
  /// SiteColumns.
  enum Role { kChrom = -5, kPos, kRef, kAlt, kUnused };
  struct Cell {
    int role = kUnused;
    char end = '\n';
  };

  std::vector<Cell> cells_;  ///< Empty if no row can be plain.
};

}  // namespace cisdex
