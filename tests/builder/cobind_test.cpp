#include <cmath>

#include "builder/cobind/heat_map.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace cisdex::test {
namespace {

TEST_CASE("Fisher's test gives SciPy's p-values") {
  const std::vector<std::pair<Fourfold, double>> recorded = {
      {{3, 1, 1, 3}, 0.48571428571428565},
      {{1, 9, 11, 3}, 0.0027594561852200836},
      {{0, 5, 0, 7}, 1},
      {{0, 0, 0, 0}, 1},
      {{5, 5, 5, 5}, 1},
      {{10, 0, 0, 10}, 1.082508822446903e-05},
      {{12, 30, 274, 848}, 0.5837973037605384},
      {{200, 150, 5000, 90000}, 4.795445758801484e-156},
      {{2, 400, 9000, 200000}, 6.403306660903134e-06}};
  for (const auto& [table, p] : recorded) {
    CHECK(fisher_exact(table) / p == Approx(1).epsilon(1e-9));
    CHECK(fisher_exact({table.b, table.a, table.d, table.c}) / p == Approx(1).epsilon(1e-9));
  }
  CHECK(fisher_exact({5000, 0, 0, 5000}) == 0);
}

TEST_CASE("Benjamini-Hochberg gives R's adjusted p-values") {
  const auto q = benjamini_hochberg(std::vector{0.01, 0.04, 0.03, 0.005, 0.5, 0.04, 0.9});
  const std::vector recorded = {0.035, 0.056, 0.056, 0.035, 0.5833333, 0.056, 0.9};
  for (std::size_t i = 0; i < recorded.size(); ++i) CHECK(q.at(i) == Approx(recorded[i]));
}

TEST_CASE("Pairs are counted in four cells and tested against the other variants") {
  std::vector<LabelledVariant> variants;
  const auto add = [&](int count, const LabelledVariant& variant) {
    variants.insert(variants.end(), count, variant);
  };
  add(20, {-3, true, {0, 1}});
  add(3, {4, false, {1, 0}});
  add(2, {1, true, {0, 1, 2}});
  add(1, {0, false, {0, 1}});
  add(30, {5, false, {2, 3}});
  add(20, {0.5, true, {3}});
  add(60, {0.5, false, {3}});
  add(500, {0, false, {}});
  const Cobinding result = test_pairs(variants, {});
  const std::vector<MotifName> names = {{"m0", "A"}, {"m1", "<B>"}, {"m2", "C"}, {"m3", "D"}};
  const auto rows = rows_of(pair_table(result.pairs, names));
  REQUIRE(rows.size() == 2);
  CHECK(Row(rows[1].begin(), rows[1].begin() + 8) ==
        Row{"m0", "A", "m1", "<B>", "20", "3", "2", "1"});
  CHECK(rows[1].back() == "yes");
  CHECK(rows[0].back() == "no");
  CHECK(rows[0].at(14) == ".");
  const MotifPair& pair = result.pairs[1];
  CHECK(pair.predicted.log10_odds_ratio == Approx(std::log10(23.5 * 80.5 / (3.5 * 30.5))));
  CHECK(pair.validated.log10_odds_ratio == Approx(std::log10(22.5 * 90.5 / (4.5 * 20.5))));
  CHECK(pair.within.p == fisher_exact({20, 3, 2, 1}));
  CHECK_THAT(pair_heat_map(result.pairs, names, 4, 0.1), mentions("A and &lt;B&gt;, validated"));
  CHECK_THAT(pair_heat_map(result.pairs, names, 2, 0.1), !mentions("&lt;B&gt;"));
}

TEST_CASE("cobind finds labels that follow the scores") {
  const Workspace workspace;
  workspace.output(R"(
    cisdex build -r $EXAMPLE/reference.fa.gz --peaks $EXAMPLE/peaks.bed.gz --tracks circuit --replicates 2 \
      --motifs <(head -500 $EXAMPLE/motifs.jaspar) --region chr20:100001-105000 -o store
    cisdex query store chr20:100001-105000 |
      awk -v OFS='\t' '{print $1, $2, $3, $4, NR == 1 ? "label" : ($7 >= 0.1 || $7 <= -0.1)}' > labels.tsv)");
  const auto rows = rows_of(
      workspace.output("cisdex cobind store labels.tsv --min-score 0.09999 --plot pairs.svg"));
  REQUIRE(rows.size() > 10);
  CHECK(rows[0].back() == "yes");
  for (const Row& row : rows) {
    REQUIRE(row.at(5) == "0");
    REQUIRE(row.at(6) == "0");
    REQUIRE(row.at(8) == row.at(11));
  }
  CHECK_THAT(workspace.read("pairs.svg"), mentions(rows[0].at(1)));
  CHECK_THAT(workspace.run("cisdex cobind store labels.tsv --min-score 99").err,
             mentions("top tenth"));
  CHECK_THAT(workspace.run("grep -v '1$' labels.tsv | cisdex cobind store -").err,
             mentions("0 QTLs"));
}

}  // namespace
}  // namespace cisdex::test
