#pragma once

// Splitting a line of a BED file or table, however it was saved.

#include <optional>
#include <string_view>
#include <vector>

#include "cisdex/variant.hpp"

namespace cisdex {

using Fields = std::vector<std::string_view>;

/// Tab, semicolon, comma or bar, in that order of trust, or ' ' for runs of white space.
char guess_separator(std::string_view line);

/// Replaces `fields` with views into `line`, without padding or enclosing double quotes. Doubled
/// quotes inside a field stay doubled. Throws InputError for a quote that never closes.
void split_fields(std::string_view line, char separator, Fields& fields);

/// Whether the line holds nothing but white space and separators, as a spreadsheet's empty row.
bool is_blank(std::string_view line);

/// Whether the line starts with `#`, and that is not a spreadsheet's error such as `#N/A` or
/// `#REF!`.
bool is_comment(std::string_view line);

/// Whether the cell is empty or one of `.`, `NA`, `NaN`, `NULL`, `None`, `#N/A` and the like.
bool is_missing(std::string_view cell);

/// A whole number; throws an InputError that calls the cell `what`.
Position integer_cell(std::string_view cell, std::string_view what);

/// A number, with a decimal point or a decimal comma, or nullopt if is_missing(). Throws an
/// InputError that calls the cell `what`, also for `1,234`, which has two readings, unless the
/// `separator` is a semicolon, which settles it.
std::optional<double> number_cell(std::string_view cell, std::string_view what, char separator);

}  // namespace cisdex
