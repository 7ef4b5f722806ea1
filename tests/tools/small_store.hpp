#pragma once

#include <fmt/format.h>

#include <string>

#include "tests/support/workspace.hpp"

namespace cisdex::test {

/// A seeded genome of two contigs in ref.fa, and a store s of it with the model track `svm`.
struct SmallStore : Workspace {
  static constexpr std::string_view kHeader =
      "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n";

  /// Built once for all the tests that use it.
  static const SmallStore& get() {
    static const SmallStore store;
    return store;
  }

  /// 1-based.
  std::string base(int position) const { return chr20.substr(position - 1, 1); }
  std::string other(int position) const { return base(position) == "A" ? "C" : "A"; }
  /// The text that `query` prints for a variant.
  std::string score(const std::string& variant) const {
    return rows_of(output("cisdex query s " + variant)).at(0).at(6);
  }

  std::string chr20 = random_letters(30'000, 1);

 private:
  SmallStore() {
    chr20.replace(99, 10, "TACGGGGGTA");  // from position 100
    chr20.replace(199, 3, "NNN");
    write("ref.fa", ">chr20\n" + chr20 + "\n>chrX\nA" + random_letters(2'999, 2) + '\n');
    std::string peaks;
    for (int at = 1000; at < 29'000; at += 1500)
      peaks += fmt::format("chr20\t{}\t{}\n", at, at + 300);
    write("peaks.bed", peaks);
    std::string known(kHeader);
    known += "chr20\t100\trs1;rs2\tT\tG\t.\t.\tAF=0.25\nchr20\t101\trs3\tA\tC,T\t.\t.\t.\n";
    known += "chr20\t102\trs4\tCG\tC\t.\t.\t.\nchr20\t108\trs2148352434\tT\tC\t.\t.\t.\n";
    for (int at = 1000; at < 1040; ++at) {
      known += fmt::format("chr20\t{0}\trs{0}\t{1}\t{2}\t.\t.\t.\n", at, base(at), other(at));
    }
    write("known.vcf", known);
    output(
        "cisdex train deltasvm -r ref.fa --peaks peaks.bed -o svm.model\n"
        "cisdex build -r ref.fa --model svm.model --variants known.vcf -o s");
  }
};

/// `text` with tabs for its spaces.
inline std::string tabbed(std::string text) {
  for (char& c : text) c = c == ' ' ? '\t' : c;
  return text;
}

}  // namespace cisdex::test
