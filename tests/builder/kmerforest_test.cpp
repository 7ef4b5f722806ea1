#include <tbb/global_control.h>

#include <algorithm>
#include <map>

#include "builder/models/kmerforest/forest.hpp"
#include "builder/models/kmerforest/importance.hpp"
#include "tests/builder/kmer_support.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/model_contract.hpp"

namespace cisdex::test {
namespace {

/// 4-mer counts of planted windows, every third of which is out of bag.
struct SmallCase {
  explicit SmallCase(std::size_t size) : windows(planted_windows(size, 80)) {
    for (const Window& window : windows) {
      const auto sample = static_cast<Sample>(rows.size());
      const std::uint32_t times = sample % 3;
      rows.push_back(features.count(window.stretch));
      draws.push_back(window.open ? Draws{times, 0} : Draws{0, times});
      if (times == 0) unseen.push_back({sample, window.open});
    }
  }

  Level level(std::size_t sample, Feature feature) const {
    const auto found = std::ranges::find(rows[sample], feature, &FeatureLevel::feature);
    return found == rows[sample].end() ? 0 : found->level;
  }

  template <typename Counts>
  Tree tree(Feature candidates = 11) const {
    Random random(3);
    return grow_tree(Counts(rows, features.size()), draws, candidates, random);
  }

  KmerFeatures features{4, false};
  Windows windows;
  FeatureRows rows;
  std::vector<Draws> draws;
  std::vector<OutOfBag> unseen;
};

double weighted_gini(const SmallCase& data, Feature feature, int threshold) {
  std::array<Draws, 2> sides{};
  for (std::size_t i = 0; i < data.rows.size(); ++i) {
    sides.at(data.level(i, feature) > threshold ? 1 : 0) += data.draws[i];
  }
  double sum = 0;
  for (const Draws side : sides) sum += 2.0 * side.open * side.closed / std::max(side.total(), 1U);
  return sum;
}

}  // namespace

TEST_CASE("k-mer counts merge strands, skip N and can be weighted by conservation") {
  Stretch window = Stretch::of_letters("AAAAANTTTTNACGT");
  const KmerFeatures plain(4, false);
  CHECK(plain.size() == 136);
  const auto counts = plain.count(window);
  REQUIRE(counts.size() == 2);
  CHECK(counts[0].level == 3);
  CHECK(counts[1].feature == plain.of(kmer_of("ACGT")));
  window.conservation = {1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0.5, 0.5, 0.5, 0.5};
  const auto sixteenths = KmerFeatures(4, true).count(window);
  CHECK(sixteenths[0].level == 16 + 12);
  CHECK(sixteenths[1].level == 8);
}

TEST_CASE("a tree takes the best split, fits its sample, and is the same from either layout") {
  const SmallCase data(1800);
  const Tree dense = data.tree<DenseCounts>();
  const auto fields = [](const Tree::Node& node) {
    return std::tuple<Feature, Feature, std::uint32_t>(node.feature, node.threshold, node.children);
  };
  CHECK(std::ranges::equal(dense.nodes, data.tree<SparseCounts>().nodes, {}, fields, fields));
  for (std::size_t i = 0; i < data.rows.size(); ++i) {
    if (data.draws[i].total() == 0) continue;
    REQUIRE(dense.leaf([&](Feature feature) { return data.level(i, feature); }).open ==
            (data.windows[i].open ? 1 : 0));
  }

  const SmallCase few(90);
  const Tree::Node root = few.tree<DenseCounts>(136).nodes[0];
  double best = 1e9;
  for (Feature feature = 0; feature < 136; ++feature) {
    for (int level = 0; level < 5; ++level)
      best = std::min(best, weighted_gini(few, feature, level));
  }
  CHECK(weighted_gini(few, root.feature, root.threshold) == Approx(best));
}

TEST_CASE("the decrease in accuracy equals that of shuffling a column and routing every window") {
  const SmallCase data(450);
  const Tree tree = data.tree<DenseCounts>();
  const std::size_t size = data.unseen.size();
  const auto shift_of = [&](Feature feature) { return (feature * 37 + 5) % size; };
  const auto right = [&](Feature shuffled) {
    int count = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const auto level = [&](Feature feature) {
        const std::size_t from = feature == shuffled ? (i + shift_of(feature)) % size : i;
        return data.level(data.unseen[from].sample, feature);
      };
      count += (tree.leaf(level).open > 0.5) == data.unseen[i].open ? 1 : 0;
    }
    return count;
  };

  std::vector<std::uint32_t> shifts;
  for (const Tree::Node& node : tree.nodes) shifts.push_back(shift_of(node.feature));
  const auto losses = shuffling_losses(tree, DenseCounts(data.rows, 136), data.unseen, shifts);
  CHECK(losses == shuffling_losses(tree, SparseCounts(data.rows, 136), data.unseen, shifts));
  CHECK(std::ranges::max(losses) > 0);
  std::map<Feature, int> by_feature;
  for (std::size_t i = 0; i < losses.size(); ++i) by_feature[tree.nodes[i].feature] += losses[i];
  const int unshuffled = right(136);
  for (Feature feature = 0; feature < 136; ++feature) {
    REQUIRE(by_feature[feature] == unshuffled - right(feature));
  }
}

TEST_CASE("the forest finds a planted motif and tells new windows apart") {
  // The last case is too large for one matrix.
  const auto [k, count] = GENERATE(std::pair(6, 600), std::pair(8, 600), std::pair(5, 70'000));
  Reporter silent;
  const Forest forest(planted_windows(count, 30), {.k = k, .trees = count > 600 ? 6 : 60}, silent);
  const std::vector<float> importance = forest.importance();
  const std::string top =
      kmer_letters(std::ranges::max_element(importance) - importance.begin(), k);
  CHECK_THAT(kPlanted + " " + reverse_complement(kPlanted), mentions(top));
  int right = 0;
  for (const Window& window : planted_windows(100, 30, 1000)) {
    right += (forest.classify(window.stretch) > 0.5) == window.open ? 1 : 0;
  }
  CHECK(right >= 95);
}

TEST_CASE("kmerforest keeps the contract, and a seed fixes it on any number of threads") {
  const Windows windows = planted_windows(300, 60);
  const TrainedModel trained = train_on("kmerforest", windows, {{"trees", "30"}});
  check_model_contract(trained, kPlanted);
  CHECK_THAT(trained.model->traits().meaning, mentions("sign is not opening or closing"));
  CHECK(trained.encode().size() < 9000);
  CHECK_THROWS_WITH(train_on("kmerforest", windows, {{"k", "11"}}), mentions("from 4 to 10"));

  const tbb::global_control one(tbb::global_control::max_allowed_parallelism, 1);
  CHECK(train_on("kmerforest", windows, {{"trees", "30"}}).encode() == trained.encode());
}

TEST_CASE("windows that cannot be told apart give no importance") {
  const Windows windows = {{Stretch::of_letters("ACGTACGTAC"), true},
                           {Stretch::of_letters("ACGTACGTAC"), false}};
  Reporter silent;
  CHECK(std::ranges::count(Forest(windows, {.trees = 20}, silent).importance(), 0) == 4096);
}

}  // namespace cisdex::test
