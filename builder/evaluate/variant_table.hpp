#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "builder/io/table.hpp"

namespace cisdex {

/// A table with a row per variant, held in memory and read by column. Each reader gives one value
/// per row, and throws an InputError that names the line or suggests a column.
class VariantTable {
 public:
  /// The header is the first line that has `column`. Only rows that meet every one of
  /// `conditions`, each written COLUMN=VALUE, are kept; there must be some.
  VariantTable(const std::string& path, const std::string& column,
               const std::vector<std::string>& conditions = {});

  const std::string& path() const { return path_; }
  const Header& header() const { return header_; }
  std::size_t size() const { return size_; }

  /// Empty for a missing value.
  std::vector<std::string> texts(const std::string& column) const;
  /// NaN for a missing value.
  std::vector<double> numbers(const std::string& column) const;
  /// Whether the cell is one of `positive` or, without those, is 1, true or yes and not 0, -1,
  /// false or no.
  std::vector<std::optional<bool>> labels(const std::string& column,
                                          const std::vector<std::string>& positive = {}) const;

  std::size_t column(const std::string& name) const;
  void for_each(const std::function<void(const Fields&)>& visit) const;

 private:
  std::string path_;
  Header header_;
  std::vector<Lines> chunks_;
  std::vector<std::pair<std::size_t, std::string>> conditions_;
  std::size_t size_ = 0;
};

}  // namespace cisdex
