#include "schema/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numeric>

namespace cisdex {
namespace {

template <typename T>
std::optional<T> parse_whole(std::string_view text) {
  T value{};
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  if (result.ec != std::errc{} || result.ptr != end) return std::nullopt;
  return value;
}

std::optional<std::int64_t> parse_grouped(std::string_view text) {
  const auto groups = split(text, ',');
  if (groups[0].empty() || groups[0].size() > 3) return std::nullopt;
  std::string digits(groups[0]);
  for (const std::string_view group : std::span(groups).subspan(1)) {
    if (group.size() != 3) return std::nullopt;
    digits += group;
  }
  return parse_whole<std::int64_t>(digits);
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  const auto blank = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c;
  return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts(std::ranges::count(text, separator) + 1);
  for (std::string_view& part : parts) part = take_until(text, separator);
  return parts;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  text = trim(text);
  if (const auto plain = parse_whole<std::int64_t>(text)) return plain;
  if (text.find(',') != std::string_view::npos) return parse_grouped(text);
  const std::size_t point = text.find('.');
  if (point != std::string_view::npos) {
    const bool rounded = text.find('E') != std::string_view::npos;
    const bool maybe_thousands = point <= 3 && text.substr(point) == ".000";
    if (rounded || maybe_thousands) return std::nullopt;
  }
  const auto value = parse_number(text);
  if (!value || *value != std::floor(*value) || std::abs(*value) > 1e15) return std::nullopt;
  return static_cast<std::int64_t>(*value);
}

std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  const auto value = parse_whole<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kShown = 60;
  std::string shown(text.substr(0, kShown));
  std::ranges::replace_if(
      shown, [](unsigned char c) { return std::iscntrl(c) != 0; }, ' ');
  return fmt::format("'{}{}'", shown, text.size() > kShown ? "..." : "");
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string suggest(std::string_view word, std::span<const std::string> names) {
  if (names.empty()) return "there are none";
  const std::string wanted = lower(word.substr(0, 64));
  std::vector<std::pair<std::size_t, std::size_t>> ranked;
  for (std::size_t i = 0; i < names.size(); ++i) {
    ranked.emplace_back(edit_distance(wanted, lower(names[i])), i);
  }
  std::ranges::sort(ranked);
  const std::size_t best = ranked.front().first;
  const bool close = best <= std::max<std::size_t>(2, wanted.size() / 3);
  std::vector<std::string_view> shown;
  for (const auto& [distance, index] : ranked) {
    if (shown.size() == 6 || (close && distance > best)) break;
    shown.emplace_back(names[index]);
  }
  return close ? fmt::format("did you mean {}?", fmt::join(shown, " or "))
               : fmt::format("the nearest names are {}", fmt::join(shown, ", "));
}

}  // namespace cisdex
