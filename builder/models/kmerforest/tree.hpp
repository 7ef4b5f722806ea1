#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "builder/models/kmerforest/counts.hpp"
#include "builder/util/random.hpp"

namespace cisdex {

/// A decision tree as a flat array, with the root first.
struct Tree {
  struct Node {
    Feature feature : 24 = 0;
    Feature threshold : 8 = 0;   ///< Higher levels go to the second child.
    std::uint32_t children = 0;  ///< Where the first is, with the second after it; 0 in a leaf.
    float open = 0;              ///< The part of its training windows that are open.

    std::uint32_t child(Level level) const { return children + (level > threshold ? 1 : 0); }
  };

  /// The leaf that a window reaches from node `from`, where `level(feature)` reads its counts.
  template <typename Read>
  const Node& leaf(Read level, std::uint32_t from = 0) const {
    const Node* node = &nodes[from];
    while (node->children != 0) node = &nodes[node->child(level(node->feature))];
    return *node;
  }

  std::vector<Node> nodes;
};

/// How many times open and closed windows were drawn for a tree.
struct Draws {
  std::uint32_t open = 0;
  std::uint32_t closed = 0;

  std::uint32_t total() const { return open + closed; }
  /// As one word, which is quicker than a pair to add to in memory.
  void operator+=(Draws other) {
    *this = std::bit_cast<Draws>(std::bit_cast<std::uint64_t>(*this) +
                                 std::bit_cast<std::uint64_t>(other));
  }
  friend Draws operator-(Draws a, Draws b) { return {a.open - b.open, a.closed - b.closed}; }
};

/// Grows a tree until each leaf is pure or cannot be split. A node takes the split of least Gini
/// impurity among `candidates` random features, and draws more if all of those are constant.
/// `draws` has one entry per sample. Counts is DenseCounts or SparseCounts.
template <typename Counts>
Tree grow_tree(const Counts& counts, std::span<const Draws> draws, Feature candidates,
               Random& random);

}  // namespace cisdex
