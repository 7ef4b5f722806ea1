#include <fmt/format.h>

#include <map>

#include "tests/support/catch.hpp"
#include "tests/support/toy.hpp"

namespace cisdex {
namespace {

using test::Row;
using test::rows_of;
using test::Toy;

/// Store `s` has the toy's variants; store `odd` has awkward ones. chr1 has GCACACACACACACACACACAT
/// from position 2,001.
const Toy& toy() {
  static const Toy built(30'000);
  static const std::string stores = [] {
    built.write_vcf("odd.vcf",
                    R"(chr1 2001 rs1;RS2 G A,T . . AF=0.1000000000000000055511,0.25;X=a,b;F
chr1 2001 rs3 GCA G,TCA . . AF=0.3,.;X=c"\,d
chr1 2009 rs4 ACA A . . .
chr1 2002 esv123 c <DEL>,*,t . . .
chr1 2004 rs2148352434 C G . . .
chr2 1 rs2148352434 N <INS> . . .
chr1 2005 rs5 G T . . .
chr1 2006 rs50 C T . . .
chr9 1 rs6 A C . . .
)");
    built.write("merges.bcp",
                "30\t20\t102\t0\t\t\t\t0\t\n20\t3\t110\t0\t2004 10:00\t\t3\t0\t\n50\t51\n");
    built.write("merges.json",
                R"({"refsnp_id":"1","dbsnp1_merges":[{"merged_rsid":"10"}],"citations":[1]})"
                "\n"
                R"({"refsnp_id":"11","merged_snapshot_data":{"merged_into":["10"]}})");
    return built.build("s") +
           built.build("odd", "--variants odd.vcf --info X,F --merges merges.bcp merges.json");
  }();
  return built;
}

/// The chosen columns of a query's rows, with spaces for tabs.
std::string cut(const std::string& arguments, const std::string& columns = "1-6") {
  return toy().output(
      fmt::format("cisdex query {} --no-header | cut -f{} | tr '\\t' ' '", arguments, columns));
}

TEST_CASE("Regions give what tabix gives from the same table") {
  toy().output("cisdex query s chr1 chr2 | bgzip > t.gz; tabix -s1 -b2 -e2 t.gz");
  toy().write("r.bed", "chr1\t1000\t1030\nchr1\t1024\t1025\nchr1\t9000\t19000\nchr2\t1490\t9999\n");
  toy().write("r.txt", "chr1\t1024\nchr1\t9000\n");
  for (const char* targets : {"chr1:1,000-1,030", "chr1:29990", "chr2", "chr1:3990-6300 chr1:9-9",
                              "chr1:9999-10001", "chr2:2000-3000", "-R r.bed", "-R r.txt"}) {
    CAPTURE(targets);
    CHECK(toy()
              .run(fmt::format("cmp <(cisdex query s {0} --no-header) <(tabix t.gz {0})", targets))
              .status == 0);
  }
  CHECK(toy().output("cisdex query s -l") == toy().output("tabix -l t.gz"));
  CHECK(toy().output("cisdex query s chr2 | head -1 || true") ==
        "#CHROM\tPOS\tREF\tALT\tID\tAF\ta\tb\n");
}

TEST_CASE("Every format and the row-by-row path give the same values") {
  // A filter that keeps everything sends every row the slow way.
  for (const char* format : {"tsv", "vcf", "jsonl"}) {
    const std::string query =
        fmt::format("cisdex query s chr1:1-9000 --percentiles --format {}", format);
    CHECK(toy().output(query + " | md5sum") ==
          toy().output(query + " --min-percentile 0 | md5sum"));
  }
  CHECK(
      toy().output("cisdex query s chr2 -o named.vcf.gz; bcftools view -H named.vcf.gz | wc -l") ==
      "4500\n");
  const auto vcf = toy().run(R"(cisdex query odd chr1:2001-2006 --format vcf --info X,F |
    bcftools query -f '%CHROM %POS %REF %ALT %ID %CISDEX_AF %CISDEX_a\n')");
  CHECK(vcf.err.empty());
  CHECK(vcf.out == cut("odd chr1:2001-2006", "1-7"));
  CHECK(toy().output(R"(cisdex query odd chr1:2001-2001 rs99 --known --format jsonl --info X |
    sed "s/.*/SELECT json_extract('&', '$.ALT', '$.AF', '$.X');/" | sqlite3)") ==
        R"(["A",0.1,"a"]
["T",0.25,"b"]
["G",0.3,"c\"\\"]
[null,null,null]
)");
}

TEST_CASE("Known variants are split, trimmed, joined and kept") {
  CHECK(cut("odd chr1 --known --info X,F", "2-6,9-") == R"(2001 G A rs1;rs2 0.1 a 1
2001 G T rs1;rs2;rs3 0.25 b 1
2001 GCA G rs3;rs4 0.3 c"\ .
2002 C * esv123 . . .
2002 C <DEL> esv123 . . .
2002 C T esv123 . . .
2004 C G rs2148352434 . . .
2005 G T rs5 . . .
2006 C T rs50 . . .
)");
  CHECK(cut("odd 1:2002:C:'<DEL>' rs5", "5,7") == "esv123 .\nrs5 .\n");
}

TEST_CASE("A variant is found however it is written") {
  const std::string row = cut("odd chr1:2001:GCA:G", "1-");
  for (const char* text : {"1-2009-ACA-A", "Chr1_2004_cac_c", "1:2,019:ACAT:AT", "rs4"}) {
    CHECK(cut(std::string("odd ") + text, "1-") == row);
  }
}

TEST_CASE("An indel that the store lacks gets the score that a build would have stored") {
  toy().build("bare", "");
  toy().output(R"(awk '!/^#/ {print $1":"$2":"$4":"$5}' known.vcf > variants.txt)");
  CHECK(cut("bare --ids variants.txt", "1-4,7-") == cut("s --ids variants.txt", "1-4,7-"));
}

TEST_CASE("rsIDs are many-to-many, follow merges, and get a row even when unknown") {
  CHECK(cut("odd RS2", "4") == "A\nT\n");
  CHECK(cut("odd rs2148352434", "1,2") == "chr1 2004\nchr2 1\n");
  CHECK(cut("odd rs30", "3-5") == "G T rs1;rs2;rs3;rs30\nGCA G rs3;rs4;rs30\n");
  CHECK(cut("odd rs11", "5") == "rs1;rs2;rs11\nrs1;rs2;rs3;rs11\n");
  CHECK(cut("odd rs51", "5") == "rs50;rs51\n");
  toy().write("ids",
              "\xEF\xBB\xBF rs4 \r\n\r\nrs6\r\n\"rs50\",0.3\r\nesv9\r\n9:1:A:C\r\n1:2004:C:G");
  CHECK(cut("odd --ids - < ids", "2,5,7") ==
        cut("odd rs4", "2,5,7") + ". rs6 .\n" + cut("odd rs50", "2,5,7") +
            ". esv9 .\n. 9:1:A:C .\n" + cut("odd 1:2004:C:G", "2,5,7"));
  CHECK_THAT(toy().run("cisdex query odd --ids ids").err, mentions("3 identifiers"));
}

TEST_CASE("A list's variants are found in any column, and split by ALT") {
  toy().write("table", "1:2001:G:A\t0.5\nrs50\t1:2004:C:G\n1:2001:G:C,T\n1:2004:C:T,0.5\n");
  CHECK(cut("odd --ids table", "2,4") == "2001 A\n2006 T\n2004 G\n2001 C\n2001 T\n2004 T\n");
  CHECK(cut("odd 1:2001:G:C,T --tracks a,a", "4,7-") == cut("odd 1:2001:G:C 1:2001:G:T", "4,7"));
}

TEST_CASE("Percentiles rank every SNV by size, and filter") {
  const std::string query = "cisdex query s chr1 chr2 --tracks a --percentiles --no-header";
  // The rank of each first row of its size, against the printed percentile.
  const auto rows = rows_of(toy().output(query + R"( | awk 'length($3 $4) == 2 {print $7, $8}' |
    tr -d - | sort -g > sizes
    awk -v n=$(wc -l < sizes) '$1 != last {print 100 * (NR - 1) / n "\t" $2} {last = $1}' sizes)"));
  REQUIRE(rows.size() > 100);
  for (const Row& row : rows) REQUIRE(std::stod(row[1]) == Approx(std::stod(row[0])).margin(0.1));
  CHECK(toy().output(query + " --min-percentile 99") == toy().output(query + " | awk '$8 >= 99'"));
}

TEST_CASE("Mistakes get a suggestion and the right exit status") {
  struct Expected {
    int status;
    const char* message;
  };
  for (const auto& [command, expected] : std::map<std::string, Expected>{
           {"query s chr3:1-5", {1, "did you mean chr1 or chr2?"}},
           {"query s chr1:9-5", {1, "ends before"}},
           {"query s chr1:1-2 --tracks aa", {1, "did you mean a?"}},
           {"query s chr1:1-2 --knwon", {2, "did you mean --known?"}},
           {"query s chr1:1-2 --motif CTCF", {1, "no motif 'CTCF'"}},
           {"query s chr1:1-2 -o ref.fa", {1, "--force"}},
           {"query s chr1 -o /dev/full", {1, "No space left"}},
           {"query s known.vcf", {2, "cisdex annotate"}},
           {"query rs1", {1, "no such store"}},
           {"query s chr2:9000-9001", {0, "past its contig"}},
           {"query s", {2, "give a region"}},
           {"query nowhere rs1", {1, "no such store"}},
           {"qeury s", {2, "did you mean query?"}},
           {"build -r ref.fa --model a.model -o x --shard 0/3", {2, "--shard"}},
           {"", {2, "a command is needed"}}}) {
    CAPTURE(command);
    const auto result = toy().run("cisdex " + command);
    CHECK(result.status == expected.status);
    CHECK_THAT(result.err, mentions(expected.message));
  }
  CHECK(toy().run("cisdex query s chr1 | head -1").err.empty());
}

TEST_CASE("Each command's help has an example") {
  CHECK(toy().output(R"(cisdex --man | sed -n 's/^.SS //p' | while read -r command; do
    $command --help | grep -A1 Example: | grep -c "^ *$command"; done | sort -u)") == "1\n");
}

}  // namespace
}  // namespace cisdex
