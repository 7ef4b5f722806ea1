#pragma once

// Small text helpers. Returned views point into the argument.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cisdex {

std::string_view trim(std::string_view text);
std::string lower(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

/// Removes and returns the text before the first `separator` (all of it if there is none).
inline std::string_view take_until(std::string_view& text, char separator) {
  const std::size_t end = text.find(separator);
  const std::string_view head = text.substr(0, end);
  text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
  return head;
}

/// A whole number as people write it: `1000000`, `1,000,000`, `1000000.0` or R's `1e+06`.
/// A spreadsheet's rounded `1.23E+07` gives nullopt, like anything else.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// A finite number, or nullopt.
std::optional<double> parse_number(std::string_view text);

/// `text` in quotes for a message, shortened and with control characters replaced.
std::string quote(std::string_view text);

/// "1 row" or "2 rows".
std::string counted(std::uint64_t count, std::string_view noun);

/// "did you mean a or b?" for the closest of `names`, or a few of them if none is close.
std::string suggest(std::string_view word, std::span<const std::string> names);

}  // namespace cisdex
