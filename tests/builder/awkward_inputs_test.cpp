#include <fmt/format.h>

#include "schema/catalog.hpp"
#include "schema/limits.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/toy.hpp"

namespace cisdex {
namespace {

/// chr1 has GCACACACACACACACACACAT from position 2,001, R at 501 and N at 1,021.
const test::Toy& toy() {
  static const test::Toy built(20'000);
  static const std::string store = built.build("s");
  return built;
}

constexpr const char* kScore = "cisdex score -r ref.fa --model a.model ";

TEST_CASE("Scoring a VCF keeps every ALT in the input's order, and counts those without a score") {
  toy().write_vcf("odd.vcf", R"(1 2009 . ACA A . . .
chr1 2001 . GCA G,TCA . . .
chr9 5 . A C . . .
Chr1 2002 . c <NON_REF>,t,*,C]chr2:5],. . . .
chr1 2002 . G T . . .
chr1 501 . R A . . .
chr1 1021 . N A . . .
)");
  const auto result = toy().run(kScore + std::string("odd.vcf"));
  std::string rows;
  std::vector<double> scores;
  for (const test::Row& row : test::rows_of(result.out)) {
    rows += fmt::format("{}:{}{} ", row[0], row[3], row[6] == "." ? "" : "!");
    if (row[6] != ".") scores.push_back(std::stod(row[6]));
  }
  REQUIRE(rows ==
          "1:A! chr1:G! chr1:TCA! chr9:C Chr1:<NON_REF> Chr1:t! Chr1:* Chr1:C]chr2:5] Chr1:. "
          "chr1:T chr1:A chr1:A ");
  CHECK(scores[0] == scores[1]);
  CHECK(scores[2] == Approx(toy().naive_score(0, "chr1", 2001, "G", "T")).margin(1e-3));
  CHECK(scores[3] == Approx(toy().naive_score(0, "chr1", 2002, "C", "T")).margin(1e-3));
  CHECK_THAT(result.err,
             mentions("4 scored") && mentions("1 wrong_ref") && mentions("4 symbolic_alt"));
}

TEST_CASE("Scoring a VCF of another assembly is an error that keeps no output") {
  const auto result =
      toy().run(fmt::format(R"(awk -v OFS='\t' '!/^#/ {{$2 += 3}} 1' known.vcf > shifted.vcf
    {} shifted.vcf -o out.tsv || ls)",
                            kScore));
  CHECK_THAT(result.err, mentions("another assembly"));
  CHECK_THAT(result.out, !mentions("out.tsv"));
}

TEST_CASE("A spreadsheet's error in the first column is not taken for a comment") {
  toy().write("errors.txt", "#a comment\n#N/A\t5\t9\nchr1\t5\t9\n");
  const std::string build =
      "cisdex build -r ref.fa --model a.model --variants known.vcf -o t --merges ";
  CHECK_THAT(toy().run(build + "errors.txt").err, mentions("errors.txt:2: the rsID '#N/A'"));
  CHECK_THAT(toy().run(build + "/dev/null").err, mentions("no merged rsID"));
  CHECK_THAT(toy().run("cisdex query s -R errors.txt").err, mentions("such as '#N/A'"));
  toy().write("ids.txt", "#REF!\n\"a\tb\",1\n");
  CHECK(toy().output("cisdex query s --ids ids.txt --no-header | cut -f5-") ==
        "#REF!\t.\t.\t.\na\t.\t.\t.\n");
}

TEST_CASE("Input past a limit is refused") {
  const auto refusal = [](const std::string& script) { return toy().run(script).err; };
  CHECK_THAT(refusal("yes | tr -d '\\n' | cisdex query s --ids -"),
             mentions(fmt::format("limit of {} bytes", kMaxLineLength)));
  toy().write_vcf("long.vcf",
                  "chr1 2001 . G " + std::string(kMaxAlleleLength + 1, 'G') + " . . .\n");
  CHECK_THAT(refusal(kScore + std::string("long.vcf")),
             mentions("long.vcf:4: an allele is longer"));
  toy().write("long.bed", fmt::format("chr1\t0\t{}\tM1\n", kMaxFootprintLength + 1));
  CHECK_THAT(refusal(kScore + std::string("known.vcf --footprints long.bed")),
             mentions("long.bed:1") && mentions(std::to_string(kMaxFootprintLength)));
  CHECK_THAT(refusal(fmt::format(
                 R"(for b in A C G T; do echo $b [ $(seq {}) ]; done | sed '1i >M1' > long.jaspar
    echo chr1 9000 9200 > p.bed; cisdex train impact -r ref.fa --peaks p.bed --motifs long.jaspar -o m.model)",
                 kMaxMotifLength + 1)),
             mentions("long.jaspar") && mentions(std::to_string(kMaxMotifLength)));

  CHECK_THROWS_WITH(Contigs({{"long", kMaxContigLength + 1}}),
                    mentions(std::to_string(kMaxContigLength)));
  CHECK_THROWS_WITH(Contigs(std::vector<Contig>(kMaxContigs + 1)), mentions("limit"));
  Catalog catalog;
  catalog.tracks.resize(kMaxTracks);
  CHECK_THROWS_WITH(catalog.check_new_track("more"), mentions("at most"));
}

}  // namespace
}  // namespace cisdex
