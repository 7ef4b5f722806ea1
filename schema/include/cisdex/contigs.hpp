#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "cisdex/variant.hpp"

namespace cisdex {

struct Contig {
  std::string name;
  Position length = 0;

  friend bool operator==(const Contig&, const Contig&) = default;
};

/// A genome's contigs, found by any usual spelling. Immutable, so threads may share it.
class Contigs {
 public:
  Contigs() = default;
  /// An empty `assembly` is inferred from the lengths. Throws InputError on a repeated name.
  explicit Contigs(std::vector<Contig> contigs, std::string assembly = {});

  ContigId size() const { return static_cast<ContigId>(contigs_.size()); }
  const Contig& operator[](ContigId id) const { return contigs_[id]; }
  const std::vector<Contig>& list() const { return contigs_; }
  /// "GRCh37", "GRCh38", the name given at construction, or empty when unknown.
  const std::string& assembly() const { return assembly_; }

  /// Accepts `20`, `chr20`, `NC_000020.10`, `M` for `MT`, `23` for X and the like; nullopt when
  /// there is no such contig. Throws InputError for an accession of another assembly.
  std::optional<ContigId> find(std::string_view name) const;
  /// The same, but a miss throws an InputError that lists near names.
  ContigId at(std::string_view name) const;

  /// Throws InputError, naming the likely assemblies, if `name` is here with another length.
  void check_length(std::string_view name, Position length) const;
  /// Throws InputError, naming `what`, if `assembly` (such as "b38") and this one are both known
  /// and differ.
  void check_assembly(std::string_view what, std::string_view assembly) const;

  /// Reads tabix's grammar: `chr20`, `chr20:100` (to the end), `chr20:1,000-2,000`, `{a:b}:1-5`.
  /// The result is clipped to the contig. Throws InputError.
  Region region(std::string_view text) const;
  /// Reads `20:1000226:A:T`, also with `-` or `_`. Text of another shape gives nullopt; an unknown
  /// contig throws InputError.
  std::optional<Variant> variant(std::string_view text) const;

 private:
  std::vector<Contig> contigs_;
  std::string assembly_;
  std::unordered_map<std::string, ContigId> by_name_;
  std::unordered_map<std::string, ContigId> by_alias_;
};

}  // namespace cisdex
