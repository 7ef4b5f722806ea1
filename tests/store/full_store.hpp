#pragma once

#include <fmt/format.h>

#include "cisdex/cisdex.hpp"
#include "schema/checksum.hpp"
#include "tests/support/toy.hpp"

namespace cisdex::test {

/// The toy, with the inputs of a store that has every kind of file: peaks.bed, motifs.model (which
/// names motifs and uses the peaks), merges.txt and scores.tsv.
class FullToy : public Toy {
 public:
  explicit FullToy(std::size_t length) : Toy(length) {
    std::string peaks;
    for (std::size_t at = 7000; at + 2000 < length; at += length / 30) {
      peaks += fmt::format("chr1\t{}\t{}\n", at, at + 200);
    }
    write("peaks.bed", peaks);
    output(R"(awk '/^>/ && ++motifs > 3 {exit} 1' $EXAMPLE/motifs.jaspar > motifs.jaspar
      cisdex train impact -r ref.fa --peaks peaks.bed --motifs motifs.jaspar --passes 1 -o motifs.model
      awk '!/^#/ {for (i = 1; i <= 4; ++i) print i "000000" NR "\t" substr($3, 3)}' known.vcf > merges.txt
      awk -v OFS='\t' 'NR == 1 {print "CHROM", "POS", "REF", "ALT", "theirs"}
                       !/^#/ {print $1, $2, $4, $5, NR / 7}' known.vcf > scores.tsv)");
  }

  /// Returns the store's path.
  std::string build_full(const std::string& store) const {
    output(
        "cisdex build -r ref.fa --model a.model motifs.model --peaks peaks.bed "
        "--variants known.vcf --merges merges.txt -o " +
        store + "; cisdex import " + store + " scores.tsv");
    return path(store);
  }
};

/// A checksum of every row of a store, or the message with which it is refused.
inline std::string answers_of(const std::string& path, Access access = Access::kMapped) {
  try {
    const Store store = Store::open(path, access);
    const RowWriter writer(store, Format::kTsv, {store.tracks(), true, false, {}});
    Cursor cursor = store.cursor();
    std::string rows = writer.header();
    for (const Region& region : store.built()) writer.append(cursor, region, rows);
    return hex(checksum(rows));
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace cisdex::test
