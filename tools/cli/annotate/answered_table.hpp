#pragma once

#include <array>
#include <string>
#include <vector>

#include "builder/io/output.hpp"
#include "builder/io/table.hpp"
#include "tools/cli/annotate/row_matcher.hpp"

namespace cisdex::cli {

/// Appends `line` as it was written but with one field per column, less the columns in `dropped`,
/// which ascend. `fields` are views into `line`.
void append_regular_row(std::string_view line, const Fields& fields, const Header& header,
                        std::span<const std::size_t> dropped, std::string& out);

/// Joins a table's lines, which wait in a file, to their answers.
class AnsweredTable {
 public:
  /// `lines` starts at line number `first_line`. An answer has `width` cells.
  AnsweredTable(const File& lines, std::uint64_t first_line, char separator, std::size_t width,
                Output& output);

  /// Takes the answers in order of line.
  void add(std::uint64_t line, const Answer& answer);
  /// Writes the rest, and returns a summary of the outcomes.
  std::string finish();

 private:
  /// Copies the next line without its end; false after the last.
  bool copy_line();
  void write_row();

  const File& lines_;
  std::uint64_t offset_ = 0;
  std::string buffer_;
  std::string_view unread_;
  std::uint64_t next_line_;

  char separator_;
  std::string no_cells_;
  Output& output_;
  std::string text_;
  std::array<std::uint64_t, kOutcomeCount> counts_{};

  // The best answer so far to the row on `line_`, which is 0 before the first.
  std::uint64_t line_ = 0;
  Outcome outcome_ = Outcome::kNoVariant;
  std::uint32_t variant_ = 0;
  std::string cells_;
  bool several_ = false;
};

}  // namespace cisdex::cli
