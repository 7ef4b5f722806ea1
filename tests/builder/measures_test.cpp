// Expected values were recorded from scikit-learn 1.2 and SciPy 1.10 on the same numbers.

#include "builder/evaluate/measures.hpp"

#include <cmath>

#include "tests/support/catch.hpp"

namespace cisdex::test {
namespace {

/// 200 items with about ten distinct scores, which `lift` raises for some of the 60 positives.
std::vector<Labelled> tied_items(int lift) {
  std::vector<Labelled> items;
  for (int i = 0; i < 200; ++i) {
    const bool positive = i * 7 % 10 < 3;
    const int score = (i * i % 13 + (positive ? lift * (i % 4) : 0)) / 2;
    items.push_back({static_cast<double>(score), positive});
  }
  return items;
}

auto exactly(double value) { return Approx(value).epsilon(1e-12); }

}  // namespace

TEST_CASE("auROC, average precision and precision at 10% recall agree with scikit-learn on ties") {
  const Accuracy strong = Ranking(tied_items(3)).accuracy();
  CHECK(strong.auroc == exactly(0.6894642857142856));
  CHECK(strong.auprc == exactly(0.5595135368457489));
  CHECK(strong.precision == 1);
  const Accuracy weak = Ranking(tied_items(1)).accuracy();
  CHECK(weak.auroc == exactly(0.5838690476190476));
  CHECK(weak.auprc == exactly(0.3889832551144413));
  CHECK(weak.precision == exactly(0.39473684210526316));
}

TEST_CASE("equal scores are chance, and one class has no accuracy") {
  const Accuracy flat = Ranking({{1, true}, {1, false}, {1, false}, {1, false}}).accuracy();
  CHECK(flat.auroc == 0.5);
  CHECK(flat.auprc == 0.25);
  CHECK(std::isnan(Ranking({{1, true}, {2, true}}).accuracy().auroc));
}

TEST_CASE("correlations and the standard error agree with SciPy") {
  std::vector<Pair> pairs;
  std::vector<double> scores;
  for (const Labelled& item : tied_items(3)) {
    pairs.push_back({item.score - 3, static_cast<double>(pairs.size() * 5 % 17) + item.score - 10});
    scores.push_back(item.score);
  }
  CHECK(pearson(pairs) == exactly(0.4958403854673509));
  CHECK(spearman(pairs) == exactly(0.45005118899381213));
  CHECK(standard_error(scores) == exactly(0.18160057501071164));
  CHECK(std::isnan(pearson(std::vector<Pair>{{0.1, 1}, {0.1, 2}, {0.1, 4}})));
  CHECK(agreement(std::vector<Pair>{{1, 2}, {-1, -2}, {1, -2}, {2, 1}, {0, 1}}) == 0.75);
}

TEST_CASE("the bootstrap interval is that of resampling with NumPy") {
  const Ranking ranking(tied_items(3));
  const Bounds bounds = Bootstrap{3000, 1}(1, [&](Random& random) {
    return std::vector{ranking.resampled(random).accuracy().auroc};
  })[0];
  CHECK(bounds.low == Approx(0.604).margin(0.008));
  CHECK(bounds.high == Approx(0.770).margin(0.008));
}

}  // namespace cisdex::test
