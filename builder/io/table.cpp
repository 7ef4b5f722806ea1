#include "builder/io/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace cisdex {
namespace {

constexpr int kMaxTitleLines = 50;

std::string comparable(std::string_view name) {
  std::string key = lower(name);
  std::erase_if(key, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; });
  return key;
}

Header header_of(std::string_view line) {
  Header header;
  line.remove_prefix(std::min(line.find_first_not_of('#'), line.size()));
  try {
    Fields fields;
    header.separator = guess_separator(line);
    split_fields(line, header.separator, fields);
    if (fields.size() == 1 && header.separator == ' ') header.separator = '\t';
    header.names.assign(fields.begin(), fields.end());
  } catch (const InputError&) {
    header.names.clear();  // a title with a stray quote
  }
  return header;
}

}  // namespace

std::optional<std::size_t> Header::find(std::initializer_list<std::string_view> spellings) const {
  for (const std::string_view spelling : spellings) {
    auto found = std::ranges::find(names, spelling);
    if (found == names.end()) found = std::ranges::find(names, comparable(spelling), comparable);
    if (found != names.end()) return found - names.begin();
  }
  return std::nullopt;
}

std::size_t Header::at(std::string_view name) const {
  if (const auto column = find({name})) return *column;
  throw InputError(fmt::format("no column {}; {}", quote(name), suggest(name, names)));
}

bool Header::split(std::string_view line, Fields& fields) const {
  if (is_comment(line) || is_blank(line)) return false;
  split_fields(line, separator, fields);
  if (std::ranges::equal(fields, names)) return false;
  // Between spaces an empty field leaves no trace, so there is no telling which one a row lacks.
  bool fits = separator != ' ' || fields.size() >= names.size();
  for (std::size_t i = names.size(); i < fields.size(); ++i) fits &= fields[i].empty();
  if (!fits) {
    throw InputError(fmt::format("the row has {}, but the header has {}",
                                 counted(fields.size(), "field"), names.size()));
  }
  if (fields.size() < names.size()) fields.resize(names.size());
  return true;
}

TextTable::TextTable(TextFile file, const std::function<bool(const Header&)>& is_header,
                     std::string_view wanted)
    : file_(std::move(file)) {
  int titles = 0;
  for (std::string_view line; titles <= kMaxTitleLines && file_.next(line);) {
    top_lines_.emplace_back(line);
    if (line.starts_with("##")) continue;
    header_ = header_of(line);
    if (is_header(header_)) return;
    if (!line.starts_with('#')) ++titles;
  }
  fail_at(file_.path(), 0, fmt::format("found no header line with {}", wanted));
}

void TextTable::for_each(const std::function<void(const Fields&)>& visit) {
  Fields fields;
  for (Lines lines; file_.next(lines);) {
    lines.for_each(file_.path(), [&](std::string_view line) {
      if (header_.split(line, fields)) visit(fields);
    });
  }
}

}  // namespace cisdex
