#pragma once

#include <array>
#include <map>
#include <string>

#include "tests/support/workspace.hpp"

namespace cisdex::test {

/// A workspace with a small seeded genome whose scores the test can work out by itself:
///
///   ref.fa            chr1, with runs of N, an IUPAC code and lower case, and a short chr2
///   a.model, b.model  tables of random 5-mer weights
///   known.vcf         SNVs and indels with rsIDs, many of them at the edges of blocks
class Toy : public Workspace {
 public:
  explicit Toy(std::size_t length = 140'000);

  /// The upper-case sequence of a contig.
  const std::string& letters(const std::string& contig) const { return contigs_.at(contig); }

  /// Scores both whole haplotypes with model 0 (a) or 1 (b). `position` is 1-based.
  double naive_score(int model, const std::string& contig, long position, const std::string& ref,
                     const std::string& alt) const;

  /// Builds `store` from ref.fa and both models, with more arguments. Returns its path.
  std::string build(const std::string& store,
                    const std::string& more = "--variants known.vcf") const;

  /// Writes a VCF from records whose fields are separated by spaces. It has no ##contig lines.
  void write_vcf(const std::string& name, const std::string& records) const;

 private:
  std::map<std::string, std::string> contigs_;
  std::array<std::map<std::string, double>, 2> weights_;
};

}  // namespace cisdex::test
