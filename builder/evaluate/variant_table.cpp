#include "builder/evaluate/variant_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace cisdex {
namespace {

/// Whether two cells say the same, as 1 and 1.0 or TRUE and True do.
bool same_value(std::string_view a, std::string_view b) {
  const auto number = parse_number(a);
  return number ? number == parse_number(b) : lower(a) == lower(b);
}

template <typename Values>
bool is_among(std::string_view cell, const Values& values) {
  return std::ranges::any_of(values,
                             [&](std::string_view value) { return same_value(cell, value); });
}

}  // namespace

VariantTable::VariantTable(const std::string& path, const std::string& column,
                           const std::vector<std::string>& conditions) {
  const auto has_column = [&](const Header& header) {
    return header.names.size() > 1 && header.find({column});
  };
  TextTable table(TextFile(path), has_column, "the column " + quote(column));
  path_ = table.file().path();
  header_ = table.header();
  for (Lines lines; table.file().next(lines);) chunks_.push_back(lines);
  for (std::string_view condition : conditions) {
    if (condition.find('=') == std::string_view::npos)
      throw UsageError("--where takes COLUMN=VALUE");
    const std::string name(take_until(condition, '='));
    conditions_.emplace_back(this->column(name), condition);
  }
  for_each([&](const Fields&) { ++size_; });
  if (size_ == 0) fail_at(path_, 0, conditions.empty() ? "has no rows" : "no row meets --where");
}

std::size_t VariantTable::column(const std::string& name) const {
  return at_line(path_, 0, [&] { return header_.at(name); });
}

void VariantTable::for_each(const std::function<void(const Fields&)>& visit) const {
  Fields fields;
  const auto met = [&](const auto& condition) {
    return same_value(fields[condition.first], condition.second);
  };
  for (const Lines& lines : chunks_) {
    lines.for_each(path_, [&](std::string_view line) {
      if (header_.split(line, fields) && std::ranges::all_of(conditions_, met)) visit(fields);
    });
  }
}

std::vector<std::string> VariantTable::texts(const std::string& column) const {
  const std::size_t at = this->column(column);
  std::vector<std::string> values;
  for_each([&](const Fields& row) { values.emplace_back(is_missing(row[at]) ? "" : row[at]); });
  return values;
}

std::vector<double> VariantTable::numbers(const std::string& column) const {
  const std::size_t at = this->column(column);
  std::vector<double> values;
  for_each([&](const Fields& row) {
    values.push_back(number_cell(row[at], column, header_.separator).value_or(NAN));
  });
  return values;
}

std::vector<std::optional<bool>> VariantTable::labels(
    const std::string& column, const std::vector<std::string>& positive) const {
  static constexpr std::array kYes = {"1", "true", "yes", "t"};
  static constexpr std::array kNo = {"0", "-1", "false", "no", "f"};
  const std::size_t at = this->column(column);
  std::vector<std::optional<bool>> values;
  for_each([&](const Fields& row) {
    const std::string_view label = row[at];
    if (is_missing(label)) {
      values.emplace_back();
    } else if (!positive.empty()) {
      values.emplace_back(is_among(label, positive));
    } else if (is_among(label, kYes) || is_among(label, kNo)) {
      values.emplace_back(is_among(label, kYes));
    } else {
      throw InputError(fmt::format("{} {} is not 1 or 0; name the positive values with --positive",
                                   column, quote(label)));
    }
  });
  return values;
}

}  // namespace cisdex
