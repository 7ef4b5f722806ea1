#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "builder/io/fields.hpp"
#include "builder/io/text_file.hpp"

namespace cisdex {

/// The named columns of a table.
struct Header {
  std::vector<std::string> names;  ///< Without quotes or a leading '#'.
  char separator = '\t';

  /// The first of `spellings` that is a column, comparing only letters and digits, in any case.
  std::optional<std::size_t> find(std::initializer_list<std::string_view> spellings) const;
  /// The column called `name`; throws an InputError that suggests near names.
  std::size_t at(std::string_view name) const;

  /// Splits a row into at least one field per column. False for a blank or `#` line and for a
  /// repeat of the header. Throws InputError for a row with text beyond the last column, and for
  /// a short one between spaces.
  bool split(std::string_view line, Fields& fields) const;
};

/// A TSV, CSV or space-separated table, with any title or comment lines above its header.
class TextTable {
 public:
  /// The header is the first line that `is_header` accepts. If there is none near the top, throws
  /// an InputError saying that the file needs `wanted`, such as "columns CHROM and POS".
  TextTable(TextFile file, const std::function<bool(const Header&)>& is_header,
            std::string_view wanted);

  const Header& header() const { return header_; }
  /// The lines above the header and, last, the header itself, as they were written.
  const std::vector<std::string>& top_lines() const { return top_lines_; }
  /// The file, placed after the header, for callers that read it on several threads.
  TextFile& file() { return file_; }

  /// Calls `visit` for each row, adding the file and line to any InputError that it throws.
  void for_each(const std::function<void(const Fields&)>& visit);

 private:
  TextFile file_;
  Header header_;
  std::vector<std::string> top_lines_;
};

}  // namespace cisdex
