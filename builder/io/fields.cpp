#include "builder/io/fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "cisdex/error.hpp"
#include "schema/text.hpp"

namespace cisdex {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

/// The position of the quote that closes the one at the start of `text`.
std::size_t closing_quote(std::string_view text) {
  std::size_t at = text.find('"', 1);
  while (at != kNone && text.substr(at).starts_with("\"\"")) at = text.find('"', at + 2);
  return at;
}

/// The quick way for a line without quotes or padding; false for any other. It tests eight bytes at
/// once for those below '#', which are rare but for the tabs.
bool split_plain_tabs(std::string_view line, Fields& fields) {
  constexpr std::uint64_t kOnes = 0x0101'0101'0101'0101;
  if (line.size() < 8) return false;
  std::size_t start = 0;
  for (std::size_t at = 0; at < line.size(); at += 8) {
    const std::size_t from = std::min(at, line.size() - 8);
    std::uint64_t word = 0;
    std::memcpy(&word, line.data() + from, 8);
    std::uint64_t low = ~(((word | kOnes * 0x80) - kOnes * '#') | word) & kOnes * 0x80;
    for (low >>= 8 * (at - from); low != 0; low &= low - 1) {
      const std::size_t end = at + std::countr_zero(low) / 8;
      if (line[end] != '\t') return false;
      fields.emplace_back(line.data() + start, end - start);
      start = end + 1;
    }
  }
  fields.emplace_back(line.data() + start, line.size() - start);
  return true;
}

}  // namespace

char guess_separator(std::string_view line) {
  std::string bare;  // the line with its quoted parts blotted out
  bool quoted = false;
  for (const char c : trim(line)) {
    if (c == '"') quoted = !quoted;
    bare.push_back(quoted || c == '"' ? 'x' : c);
  }
  if (bare.find('\t') != kNone) return '\t';
  // A comma that first appears after the third word is data, such as a BED colour.
  const std::size_t first = bare.find_first_of(";,|");
  if (first == kNone) return ' ';
  Fields words;
  split_fields(std::string_view(bare).substr(0, first), ' ', words);
  if (words.size() >= 3 && parse_integer(words[1])) return ' ';
  return bare.find(';') != kNone &&
                 std::ranges::count(bare, ';') * 2 >= std::ranges::count(bare, ',')
             ? ';'
             : bare[first];
}

void split_fields(std::string_view line, char separator, Fields& fields) {
  fields.clear();
  if (separator == '\t' && split_plain_tabs(line, fields)) return;
  fields.clear();
  const bool spaces = separator == ' ';
  if (spaces) line = trim(line);
  while (true) {
    while (!line.empty() && (line[0] == ' ' || (spaces && line[0] == '\t'))) line.remove_prefix(1);
    const std::size_t close = line.starts_with('"') ? closing_quote(line) : 0;
    // Tab-separated files seldom quote, so there a lone quote is data.
    if (close == kNone && separator != '\t') throw InputError("a quoted field is never closed");
    const std::size_t from = close == kNone ? 0 : close;
    const std::size_t end = spaces ? line.find_first_of(" \t", from) : line.find(separator, from);
    std::string_view field = trim(line.substr(0, end));
    if (from > 0 && field.size() == from + 1) field = trim(field.substr(1, from - 1));
    fields.push_back(field);
    if (end == kNone) return;
    line.remove_prefix(end + 1);
  }
}

bool is_blank(std::string_view line) {
  return std::ranges::all_of(line, [](char c) {
    return c == ' ' || c == '\t' || c == ',' || c == ';' || c == '|' || c == '"' || c == '\x1a';
  });
}

bool is_comment(std::string_view line) {
  static constexpr std::array<std::string_view, 7> kErrors = {
      "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"};
  return line.starts_with('#') &&
         std::ranges::count(kErrors, line.substr(0, line.find_first_of(" \t,;|"))) == 0;
}

bool is_missing(std::string_view cell) {
  static constexpr std::array<std::string_view, 10> kWords = {"",    ".",    "-",    "na",   "n/a",
                                                              "nan", "null", "none", "#n/a", "#na"};
  return cell.size() <= 4 && std::ranges::find(kWords, lower(cell)) != kWords.end();
}

Position integer_cell(std::string_view cell, std::string_view what) {
  Position plain = 0;
  const auto take_digit = [&](char c) {
    plain = plain * 10 + (c - '0');
    return c >= '0' && c <= '9';
  };
  if (!cell.empty() && cell.size() < 16 && std::ranges::all_of(cell, take_digit)) return plain;
  if (const auto value = parse_integer(cell)) return *value;
  const bool rounded = cell.find('E') != kNone && parse_number(cell);
  throw InputError(fmt::format("{} {} {}", what, quote(cell),
                               rounded ? "was rounded by a spreadsheet; save it with all its digits"
                                       : "is not a whole number"));
}

std::optional<double> number_cell(std::string_view cell, std::string_view what, char separator) {
  if (const auto value = parse_number(cell)) return value;
  if (is_missing(cell)) return std::nullopt;
  std::string pointed(cell);
  std::ranges::replace(pointed, ',', '.');
  const auto value = parse_number(pointed);
  if (!value) throw InputError(fmt::format("{} {} is not a number", what, quote(cell)));
  if (separator != ';' && std::abs(*value) >= 1 && parse_integer(cell)) {
    throw InputError(fmt::format("{} {} could have a decimal or a thousands comma; use a point",
                                 what, quote(cell)));
  }
  return value;
}

}  // namespace cisdex
