#include <fmt/format.h>

#include <regex>

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace cisdex::test {
namespace {

/// Simulated: open windows hold TGACTCATGC, which the reference has at 101 to 110, after an N at
/// 90. The store `s` has impact and deltasvm, and `feet` has a footprint too.
const Workspace& stores() {
  static const Workspace space;
  static const std::string built = [] {
    std::string open;
    std::string closed;
    for (int i = 0; i < 200; ++i) {
      open += ">a\n" + random_letters(80, i).replace(25 + i % 20, 10, "TGACTCATGC") + '\n';
      closed += ">a\n" + random_letters(80, 500 + i) + '\n';
    }
    space.write("open.fa", open);
    space.write("closed.fa", closed);
    space.write("ref.fa", ">c\nA" + random_letters(88, 1001) + "N" + random_letters(10, 1002) +
                              "TGACTCATGC" + random_letters(200, 1003) + '\n');
    space.write("m.jaspar",
                ">M1 A<P>&1\nA [0 0 9 0 0 0 9]\nC [0 0 0 9 0 9 0]\n"
                "G [0 9 0 0 0 0 0]\nT [9 0 0 0 9 0 0]\n");
    space.write("v.vcf",
                "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n"
                "c\t103\trs7\tA\tC,G\t.\t.\t.\n");
    space.write("feet.bed", "c\t98\t112\tBOUND\n");
    return space.output(R"(
      set -e
      sets='--positives open.fa --negatives closed.fa'
      cisdex train impact $sets --motifs m.jaspar --passes 60 -o impact.model
      cisdex train deltasvm $sets --length 6 --informative 6 -o svm.model
      cisdex build -r ref.fa --model impact.model svm.model --variants v.vcf -o s
      cisdex build -r ref.fa --model impact.model --footprints feet.bed -o feet)");
  }();
  return space;
}

/// The words of each line that starts with `first`.
std::vector<Row> lines_of(const std::string& text, const std::string& first) {
  std::vector<Row> rows = rows_of(std::regex_replace(text, std::regex(" +"), "\t"));
  std::erase_if(rows, [&](const Row& row) { return row.empty() || row[0] != first; });
  return rows;
}

bool has(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

}  // namespace

TEST_CASE("explain agrees with query, and its k-mers add up to the score") {
  for (const std::string variant : {"c:103:A:C", "c:102:GAC:G"}) {
    const Row row = rows_of(stores().output("cisdex query s --percentiles " + variant)).at(0);
    const std::string text = stores().output("cisdex explain s --top 100 " + variant);
    const std::vector<Row> impact = lines_of(text, "impact");
    CHECK(impact.at(0) == Row{"impact", row[6], row[8]});
    CHECK(Row(impact.at(1).begin(), impact[1].end() - 1) == Row{"impact", "A<P>&1", "M1", "lost"});

    const std::vector<Row> svm = lines_of(text, "svm");
    CHECK(svm.at(0) == Row{"svm", row[7], row[9]});
    CHECK(svm.at(1)[2] == "lost");
    CHECK(has("TGACTCATGC", svm[1][1]));
    double sum = 0;
    for (std::size_t i = 1; i < svm.size(); ++i) sum += std::stod(svm[i][3]);
    CHECK(sum == Approx(std::stod(row[7])).epsilon(0.02));
  }
}

TEST_CASE("explain takes every allele of an rsID, and only the tracks asked for") {
  const std::string text = stores().output("cisdex explain s RS7 --tracks svm --top 2");
  CHECK(has(text, "c:103 A>C (rs7)"));
  CHECK(has(text, "c:103 A>G (rs7)"));
  CHECK(lines_of(text, "svm").size() == 6);
  CHECK(lines_of(text, "impact").empty());
}

TEST_CASE("the mutation map holds the stored scores and the sites") {
  const std::string svg = stores().output("cisdex explain s rs7 --plot - -o first.txt");
  const std::vector<Row> rows = rows_of(stores().output("cisdex query s c:73-133"));
  CHECK(rows.size() == 60 * 3);
  for (const Row& row : rows) {
    const std::string start = fmt::format("<title>{} {}&gt;{}: ", row[1], row[2], row[3]);
    REQUIRE(has(svg, start));
    CHECK(std::stod(svg.substr(svg.find(start) + start.size())) ==
          Approx(std::stod(row[6])).epsilon(0.01).margin(0.002));
  }
  CHECK(has(svg, ">A&lt;P&gt;&amp;1</text>"));
  CHECK(
      has(stores().output("cisdex explain feet c:103:A:C --plot - -o /dev/null"), ">BOUND</text>"));
  const std::string edge =
      stores().output("cisdex explain s c:1:A:C --flank 2 --plot - -o /dev/null");
  CHECK(has(edge, "<title>3 "));
  CHECK(!has(edge, "<title>4 "));
}

TEST_CASE("explain says why a variant has no explanation") {
  for (const auto& [target, cause] : {std::pair{"rs8", "not among the store's known variants"},
                                      {"c:103:T:C", "wrong_ref"},
                                      {"c:90:A:C", "reference_n"},
                                      {"c:100-110", "c:100-110"},
                                      {"rs7 --tracks impcat", "impact"},
                                      {"rs7 --plot ref.fa", "--force"}}) {
    const Result result = stores().run(std::string("cisdex explain s ") + target);
    CHECK(result.status == 1);
    CHECK(result.out.empty());
    CHECK_THAT(result.err, mentions(cause));
  }
}

}  // namespace cisdex::test
