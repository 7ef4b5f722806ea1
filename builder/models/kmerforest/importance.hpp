#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "builder/models/kmerforest/tree.hpp"

namespace cisdex {

/// A window that a tree was not grown on.
struct OutOfBag {
  Sample sample = 0;
  bool open = false;
};

/// Finds how many fewer of the `windows` the tree gets right once a feature is shuffled among them.
/// The result is by node: a feature's loss is the sum over the nodes that test it.
///
/// The windows come in random order, and shuffling rotates the feature's levels along them: window
/// i takes that of window i + shift, where `shifts` has each node's, below the number of windows
/// and the same for nodes of one feature. Only a window that the new level turns off its path is
/// routed again, and only from that node on.
template <typename Counts>
std::vector<int> shuffling_losses(const Tree& tree, const Counts& counts,
                                  std::span<const OutOfBag> windows,
                                  std::span<const std::uint32_t> shifts) {
  struct Step {
    std::uint32_t node;
    std::uint32_t next;
    Level shuffled;
  };
  std::vector<int> losses(tree.nodes.size());
  std::vector<Step> path;
  std::vector<Feature> turned;
  for (std::size_t i = 0; i < windows.size(); ++i) {
    const auto own = [&](Feature feature) { return counts.at(windows[i].sample, feature); };
    const auto right = [&](const Tree::Node& leaf) {
      return (leaf.open > 0.5F) == windows[i].open;
    };
    counts.prefetch_row(windows[std::min(i + 1, windows.size() - 1)].sample);
    path.clear();
    std::uint32_t at = 0;
    while (tree.nodes[at].children != 0) {
      const Tree::Node& node = tree.nodes[at];
      std::size_t donor = i + shifts[at];
      if (donor >= windows.size()) donor -= windows.size();
      path.push_back(
          {at, node.child(own(node.feature)), counts.at(windows[donor].sample, node.feature)});
      at = path.back().next;
    }
    const bool was_right = right(tree.nodes[at]);

    turned.clear();
    for (const Step& step : path) {
      const Feature feature = tree.nodes[step.node].feature;
      const std::uint32_t next = tree.nodes[step.node].child(step.shuffled);
      if (next == step.next || std::ranges::find(turned, feature) != turned.end()) continue;
      turned.push_back(feature);
      const auto shuffled = [&](Feature other) {
        return other == feature ? step.shuffled : own(other);
      };
      losses[step.node] += int{was_right} - int{right(tree.leaf(shuffled, next))};
    }
  }
  return losses;
}

}  // namespace cisdex
