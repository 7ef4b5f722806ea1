#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cisdex/columns.hpp"

namespace cisdex {

namespace detail {
class RowFilter;
class SnvText;
}  // namespace detail

enum class Format { kTsv, kVcf, kJsonLines };

/// Which hits to keep. A hit must pass every part that is set, each in any one of the tracks.
struct Filter {
  Rows rows = Rows::kAll;
  std::optional<double> min_percentile;
  std::vector<std::string> factors;  ///< It disturbs one of these; see MotifEffect::is.
};

/// Prints hits as the cisdex command does. Immutable, so threads may share it, each with its own
/// cursor and string. It keeps its store open.
class RowWriter {
 public:
  /// Throws InputError for an INFO field or a factor that the store does not know.
  RowWriter(Store store, Format format, const ColumnOptions& columns, Filter filter = {});
  ~RowWriter();

  /// Empty for JSON Lines.
  std::string header() const;
  /// Appends the hit's row, if it passes the filter.
  void append(const Hit& hit, std::string& out) const;
  /// Appends the rows of Cursor::scan, many times faster than one by one.
  void append(Cursor& cursor, const Region& region, std::string& out) const;
  /// Appends the row of an identifier that was not found. VCF has no way to say so: false.
  bool append_unknown(std::string_view id, std::string& out) const;

 private:
  void append_block(detail::CursorState& cursor, const Region& region, std::string& out) const;
  void append_tsv(const Hit& hit, std::string& out) const;
  void append_vcf(const Hit& hit, std::string& out) const;
  void append_json(const Hit& hit, std::string& out) const;

  Store store_;
  Format format_;
  std::unique_ptr<const detail::RowFilter> filter_;
  std::vector<Column> columns_;  // ID, AF, those asked for, and except in TSV the reason
  std::unique_ptr<const detail::SnvText> snv_text_;  // null if rows must be made one by one
};

}  // namespace cisdex
