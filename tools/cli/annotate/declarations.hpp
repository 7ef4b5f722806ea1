#pragma once

#include <array>
#include <functional>
#include <map>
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
  explicit Declarations(const std::vector<std::string>& header);

  void scan(const Lines& lines);
  /// Moves in what `other` has seen.
  void take(Declarations& other);
  /// For records not yet seen: adds all of `contigs`, spelt like those seen, unless `header`
  /// declares the ones seen and so can be trusted with the rest.
  void expect(const Contigs& contigs, const std::vector<std::string>& header);

  /// `header` with the declarations that it lacks, and with `columns` in place of any earlier
  /// declarations of their keys.
  std::string complete(const std::vector<std::string>& header,
                       std::span<const Column> columns) const;

 private:
  enum Kind { kContig, kFilter, kInfo, kFlag, kFormat, kKinds };
  enum Type { kInteger, kFloat, kString };
  using Names = std::set<std::string, std::less<>>;

  struct Reserved {
    Kind kind;
    std::string_view key;
    char number;
    Type type;
  };
  /// The usual keys, as the VCF specification reserves them. Any other is kept as text.
  static constexpr std::array<Reserved, 16> kReserved = {{
      {kInfo, "AC", 'A', kInteger},
      {kInfo, "AF", 'A', kFloat},
      {kInfo, "AN", '1', kInteger},
      {kInfo, "DP", '1', kInteger},
      {kInfo, "END", '1', kInteger},
      {kInfo, "NS", '1', kInteger},
      {kInfo, "MQ", '1', kFloat},
      {kInfo, "AA", '1', kString},
      {kFormat, "GT", '1', kString},
      {kFormat, "AD", 'R', kInteger},
      {kFormat, "DP", '1', kInteger},
      {kFormat, "GQ", '1', kInteger},
      {kFormat, "GL", 'G', kFloat},
      {kFormat, "GP", 'G', kFloat},
      {kFormat, "PL", 'G', kInteger},
      {kFormat, "PS", '1', kInteger},
  }};

  void add(Kind kind, std::string_view name);
  /// Notes a value that does not have its key's reserved type.
  void check(Kind kind, std::string_view key, std::string_view value);
  void scan_samples(std::string_view keys, std::string_view samples);
  std::string declaration(Kind kind, const std::string& name) const;

  std::array<Names, kKinds> used_;
  /// The reserved numeric keys that the header lacks, each with the type that its values need.
  std::array<std::map<std::string, Type, std::less<>>, kKinds> types_;
};

}  // namespace cisdex::cli
