#include "builder/footprints/read_footprints.hpp"

#include <algorithm>
#include <set>

#include "builder/util/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace cisdex::test {
namespace {

using Names = std::vector<std::string>;

FootprintSet read(const std::string& text, const Names& tissues = {}) {
  const Workspace workspace;
  Reporter reporter;
  return read_footprints(Names{workspace.write("CTCF_B-cell_bound.bed", text)}, tissues,
                         Contigs({{"chr1", 1000}}), reporter);
}

TEST_CASE("Footprints are read from BED, TOBIAS and centiSNP rows") {
  const std::string text =
      GENERATE("chr1\t10\t20\tM1\t5\t-\n", "track name=x\n1 10 20 M1 5 -\nchr9 1 2 M2\n",
               "chrom,start,end,strand,id,motif\nchr1,10,20,-,site1,M1\n",
               "chr1\t10\t20\tM1\t11.1\t-\tchr1\t5\t400\tBcell,Tcell\tgene\t7\t9\t-\tend\t8.1\n",
               "chr1\t10\t20\tM1\t1000\t-\t10\t20\t0,0,0\t0\t-\t-\t-1.7\t-1.7\n");
  CHECK(read(text).overlapping({0, 0, 1000}) == std::vector<Footprint>{{10, 20, "M1", '-'}});
  CHECK(read("chr1\t10\t20\tM1\t1000\t+\t10\t20\t0,121,41\t10\tT\tG\t5.5\t-1.5\n")
            .overlapping({0, 0, 1000}) ==
        std::vector<Footprint>{{10, 20, "M1", '+', 10, 3, 2, 5.5, -1.5}});
}

TEST_CASE("A SNP at the end coordinate widens its footprint, and one further off is left out") {
  const std::string row = "chr1\t10\t20\tM1\t1000\t+\t10\t20\t0,0,0\t";
  CHECK(read(row + "20\tT\tG\t1\t2\n" + row + "21\tT\tG\t1\t2\n").overlapping({0, 0, 1000}) ==
        std::vector<Footprint>{{10, 20, "M1", '+'}, {10, 21, "M1", '+', 20, 3, 2, 1, 2}});
}

TEST_CASE("Tissues come from a column, from TOBIAS's conditions or from the file's name") {
  const std::string column =
      "#chrom\tstart\tend\tmotif\ttissue\nchr1\t1\t9\tA\tliver\nchr1\t1\t9\tB\tlung,gut\n";
  CHECK(read(column).motifs() == Names{"A", "B"});
  CHECK(read(column, {"Gut"}).motifs() == Names{"B"});
  CHECK_THROWS_WITH(read(column, {"gut", "brain"}), mentions("brain"));
  const std::string overview =
      "TFBS_chr\tTFBS_start\tTFBS_end\tTFBS_name\tB_bound\tT_bound\n"
      "chr1\t1\t9\tA\t1\t0\nchr1\t1\t9\tB\t0\t1\nchr1\t1\t9\tC\t0\t0\n";
  CHECK(read(overview).motifs() == Names{"A", "B"});
  CHECK(read(overview, {"T"}).motifs() == Names{"B"});
  CHECK(read("chr1\t1\t9\tA\n", {"b_cell"}).motifs() == Names{"A"});
  CHECK_THROWS_WITH(read("chr1\t1\t9\tA\n", {"cel"}), mentions("no footprint is from"));
}

TEST_CASE("A pool of footprints answers as a plain set of them does") {
  Random random(1);
  const auto below = [&](int limit) { return static_cast<Position>(random.below(limit)); };
  std::vector<Footprint> distinct;
  for (int i = 0; i < 300; ++i) {
    const Position begin = (Position{1} << 33) + below(3000);
    const Position size = i % 2 == 0 ? 256 : 1 + below(20);
    distinct.push_back({begin, begin + size, "M" + std::to_string(below(9)), "+-."[i % 3]});
    if (i % 4 == 0) distinct.back() = {begin, begin + size, "S", '+', begin + 255, 0, 3, 1.5, -2};
  }
  FootprintSet pool(1);
  std::set<Footprint, std::less<>> plain;
  for (int i = 0; i < 5000; ++i) pool.add(0, *plain.insert(distinct[below(300)]).first);
  pool.finish();
  for (Position begin = (Position{1} << 33) - 10; begin < (Position{1} << 33) + 3300; begin += 3) {
    std::vector<Footprint> expected;
    std::ranges::copy_if(plain, std::back_inserter(expected), [&](const Footprint& site) {
      return site.begin < begin + 3 && site.end > begin;
    });
    REQUIRE(pool.overlapping({0, begin, begin + 3}) == expected);
  }
}

TEST_CASE("Rows that are not footprints are refused") {
  CHECK_THROWS_WITH(read("chr1\t1\t9\n"), mentions(".bed:1: a footprint needs its motif"));
  CHECK_THROWS_WITH(read("chr1\t1\t900\tpeak1\n"), mentions("peaks go to --open"));
  CHECK_THROWS_WITH(read("chr2\t1\t9\tA\n"), mentions("contig"));
  const std::string row = "chr1\t10\t20\tM1\t1000\t+\t10\t20\t0,0,0\t";
  CHECK_THROWS_WITH(read(row + "12\tT\tT\t1\t2\n"), mentions("not a SNP"));
  CHECK_THROWS_WITH(read(row + "12\tT\tG\t1\tNA\n"), mentions("log-odds"));
  CHECK_THROWS_WITH(read(row + "12\tT\tG\t1\t2\n" + row + "13\tT\n"), mentions(":2:"));
}

}  // namespace
}  // namespace cisdex::test
