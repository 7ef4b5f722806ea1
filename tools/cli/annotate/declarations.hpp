#pragma once

#include <array>
#include <functional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "builder/io/text_file.hpp"
#include "cisdex/columns.hpp"

namespace cisdex::cli {

/// The names that a VCF's records use, so that its header can be made to declare them all.
class Declarations {
 public:
  void scan(const Lines& lines);
  Declarations& operator+=(const Declarations& other);
  /// For records not yet seen: adds all of `contigs`, spelt like those seen, unless `header`
  /// declares the ones seen and so can be trusted with the rest.
  void expect(const Contigs& contigs, const std::vector<std::string>& header);

  /// `header` with the declarations that it lacks, and with `columns` in place of any earlier
  /// declarations of their keys.
  std::string complete(const std::vector<std::string>& header,
                       std::span<const Column> columns) const;

 private:
  enum Kind { kContig, kFilter, kInfo, kFlag, kFormat, kKinds };
  using Names = std::set<std::string, std::less<>>;

  void add(Kind kind, std::string_view name);
  static std::string declaration(Kind kind, const std::string& name);

  std::array<Names, kKinds> used_;
};

}  // namespace cisdex::cli
