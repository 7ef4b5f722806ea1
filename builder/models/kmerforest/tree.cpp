#include "builder/models/kmerforest/tree.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <type_traits>
#include <utility>

namespace cisdex {
namespace {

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

  Split best_split(const Pending& node) {
    if constexpr (kSparse) {
      for (const Sample sample : node.samples) node_of_[sample] = node.node;
    }
    Split best;
    const std::size_t size = features_.size();
    for (std::size_t first = 0; first < size && best.purity == 0; first += candidates_) {
      const std::size_t end = std::min<std::size_t>(first + candidates_, size);
      for (std::size_t i = first; i < end; ++i) {
        std::swap(features_[i], features_[i + random_.below(size - i)]);
      }
      for (std::size_t i = first; i < end; ++i) {
        if (kSparse || node.samples.size() >= DenseCounts::kFewSamples) {
          counts_.prefetch_column(features_[std::min(i + (kSparse ? 8 : 1), end - 1)]);
        }
        improve(best, node, features_[i]);
      }
    }
    return best;
  }

  /// Calls `visit(sample, level)` for the node's samples that have the feature, in order.
  template <typename Visit>
  void for_each_present(const Pending& node, Feature feature, Visit visit) const {
    if constexpr (kSparse) {
      const auto column = counts_.column(feature);
      if (node.samples.size() < column.size() / 4) {
        for (const Sample sample : node.samples) {
          if (const Level level = counts_.at(sample, feature); level > 0) visit(sample, level);
        }
        return;
      }
      for (const auto [sample, level] : column) {
        if (node_of_[sample] == node.node) visit(sample, level);
      }
    } else {
      counts_.for_each_present(node.samples, feature, visit);
    }
  }

  void improve(Split& best, const Pending& node, Feature feature) {
    const Draws all = node.draws;
    int top = 0;
    for_each_present(node, feature, [&](Sample sample, Level level) {
      by_level_[level] += draws_[sample];
      top = std::max<int>(top, level);
    });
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
    high_.clear();
    for_each_present(node, split.feature, [&](Sample sample, Level level) {
      if (level > split.threshold) high_.push_back(sample);
    });
    auto low_end = std::ranges::lower_bound(node.samples, high_.front());
    auto next = low_end;
    for (const Sample sample : high_) {
      for (; *next != sample; ++next) *low_end++ = *next;
      ++next;
    }
    low_end = std::copy(next, node.samples.end(), low_end);
    std::ranges::copy(high_, low_end);
    return node.samples.size() - high_.size();
  }

  const Counts& counts_;
  std::span<const Draws> draws_;
  Feature candidates_;
  Random& random_;
  std::vector<Feature> features_;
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
