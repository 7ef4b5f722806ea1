#include "builder/models/kmerforest/tree.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <type_traits>
#include <utility>

namespace cisdex {
namespace {

using Entry = SparseCounts::Entry;

struct Split {
  Feature feature = 0;
  Level threshold = 0;
  Draws high;
  double purity = 0;  ///< Rises as Gini impurity falls; 0 until a split is found.
};

/// A node that is still to be split, and its part of the samples.
struct Pending {
  std::uint32_t node = 0;
  std::span<Sample> samples;
  Draws draws;
};

double purity_of(Draws low, Draws high) {
  const auto squares = [](Draws side) {
    return static_cast<double>(std::uint64_t{side.open} * side.open +
                               std::uint64_t{side.closed} * side.closed);
  };
  return (squares(low) * high.total() + squares(high) * low.total()) /
         (static_cast<double>(low.total()) * high.total());
}

template <typename Counts>
class Grower {
 public:
  Grower(const Counts& counts, std::span<const Draws> draws, Feature candidates, Random& random)
      : counts_(counts),
        draws_(draws),
        candidates_(candidates),
        random_(random),
        features_(counts.features()),
        present_(draws.size() + 1),
        node_of_(draws.size(), UINT32_MAX) {
    std::iota(features_.begin(), features_.end(), 0);
  }

  Tree grow() {
    std::vector<Sample> samples;
    Draws all;
    for (std::size_t sample = 0; sample < draws_.size(); ++sample) {
      if (draws_[sample].total() > 0) samples.push_back(sample);
      all += draws_[sample];
    }
    Tree tree{{{}}};
    for (std::vector<Pending> stack = {{0, samples, all}}; !stack.empty();) {
      const Pending next = stack.back();
      stack.pop_back();
      Tree::Node& node = tree.nodes[next.node];
      node.open = static_cast<float>(next.draws.open) / static_cast<float>(next.draws.total());
      if (next.draws.open == 0 || next.draws.closed == 0) continue;
      const Split split = best_split(next);
      if (split.purity == 0) continue;
      const auto children = static_cast<std::uint32_t>(tree.nodes.size());
      node = {split.feature, split.threshold, children, node.open};
      tree.nodes.resize(children + 2);
      const std::size_t low = partition(next, split);
      stack.push_back({children, next.samples.first(low), next.draws - split.high});
      stack.push_back({children + 1, next.samples.subspan(low), split.high});
    }
    tree.nodes.shrink_to_fit();
    return tree;
  }

 private:
  static constexpr bool kSparse = std::is_same_v<Counts, SparseCounts>;
  /// The rows of this many windows stay in the cache.
  static constexpr std::size_t kFewSamples = 256;

  Split best_split(const Pending& node) {
    if constexpr (kSparse) {
      for (const Sample sample : node.samples) node_of_[sample] = node.node;
    }
    Split best;
    const std::size_t size = features_.size();
    for (std::size_t i = 0; i < size && (i < candidates_ || best.purity == 0); ++i) {
      std::swap(features_[i], features_[i + random_.below(size - i)]);
      improve(best, features_[i], present(node, features_[i]), node.draws);
    }
    return best;
  }

  /// The node's samples that have the feature. Most do not, and are never looked at again.
  std::span<const Entry> present(const Pending& node, Feature feature) {
    Entry* end = present_.data();
    const auto add = [&](Sample sample, Level level) {
      *end = {sample, level};
      end += level != 0 ? 1 : 0;
    };
    const auto column = counts_.column(feature);
    std::size_t few = kFewSamples;
    if constexpr (kSparse) few = column.size() / 4;
    if (node.samples.size() < few) {
      for (const Sample sample : node.samples) add(sample, counts_.at(sample, feature));
    } else if constexpr (kSparse) {
      for (const auto [sample, level] : column)
        add(sample, node_of_[sample] == node.node ? level : 0);
    } else {
      for (const Sample sample : node.samples) add(sample, column[sample]);
    }
    return {present_.data(), end};
  }

  void improve(Split& best, Feature feature, std::span<const Entry> entries, Draws all) {
    int top = 0;
    for (const auto [sample, level] : entries) {
      by_level_[level] += draws_[sample];
      top = std::max<int>(top, level);
    }
    Draws high;
    while (top > 0) {
      high += std::exchange(by_level_[top], {});
      int below = top - 1;
      while (below > 0 && by_level_[below].total() == 0) --below;
      const double purity = high.total() < all.total() ? purity_of(all - high, high) : 0;
      if (purity > best.purity)
        best = {feature, static_cast<Level>((top + below) / 2), high, purity};
      top = below;
    }
  }

  /// Moves the samples that go to the first child to the front, in order, and counts them.
  std::size_t partition(const Pending& node, const Split& split) {
    const std::span<const Entry> entries = present(node, split.feature);
    const Entry* entry = entries.data();
    present_[entries.size()] = {0, 0};  // stops the walk through them
    high_.clear();
    std::size_t low = 0;
    for (const Sample sample : node.samples) {
      const bool has = entry->sample == sample && entry->level > 0;
      if (has && entry->level > split.threshold) {
        high_.push_back(sample);
      } else {
        node.samples[low++] = sample;
      }
      entry += has ? 1 : 0;
    }
    std::ranges::copy(high_, node.samples.subspan(low).begin());
    return low;
  }

  const Counts& counts_;
  std::span<const Draws> draws_;
  Feature candidates_;
  Random& random_;
  std::vector<Feature> features_;
  std::vector<Entry> present_;
  std::vector<Sample> high_;
  std::vector<std::uint32_t> node_of_;
  std::array<Draws, 256> by_level_{};
};

}  // namespace

template <typename Counts>
Tree grow_tree(const Counts& counts, std::span<const Draws> draws, Feature candidates,
               Random& random) {
  return Grower<Counts>(counts, draws, candidates, random).grow();
}

template Tree grow_tree(const DenseCounts&, std::span<const Draws>, Feature, Random&);
template Tree grow_tree(const SparseCounts&, std::span<const Draws>, Feature, Random&);

}  // namespace cisdex
