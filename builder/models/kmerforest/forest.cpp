#include "builder/models/kmerforest/forest.hpp"

#include <tbb/parallel_for.h>

#include <cmath>
#include <numeric>

#include "builder/models/kmerforest/importance.hpp"
#include "builder/util/pipeline.hpp"

namespace cisdex {
namespace {

constexpr int kMaxDenseK = 7;

/// One tree, with the fall in its accuracy that each node accounts for.
struct Grown {
  std::size_t index = 0;
  Tree tree;
  std::vector<int> losses;
  std::size_t out_of_bag = 0;
};

template <typename Counts>
void grow_one(const Counts& counts, const std::vector<bool>& open, const ForestOptions& options,
              Grown& grown) {
  Random random(options.seed, grown.index + 1);
  std::vector<Draws> draws(open.size());
  for (std::size_t i = 0; i < open.size(); ++i) {
    const std::size_t sample = options.randomised ? random.below(open.size()) : i;
    ++(open[sample] ? draws[sample].open : draws[sample].closed);
  }
  const Feature all = counts.features();
  const Feature candidates = options.randomised ? static_cast<Feature>(std::sqrt(all)) : all;
  grown.tree = grow_tree(counts, draws, candidates, random);

  std::vector<OutOfBag> unseen;
  for (std::size_t sample = 0; sample < open.size(); ++sample) {
    if (draws[sample].total() == 0) unseen.push_back({static_cast<Sample>(sample), open[sample]});
  }
  const std::uint64_t seed = random.next();
  std::vector<std::uint32_t> shifts;
  for (const Tree::Node& node : grown.tree.nodes) {
    shifts.push_back(Random(seed, node.feature).below(unseen.size()));
  }
  grown.losses = shuffling_losses(grown.tree, counts, unseen, shifts);
  grown.out_of_bag = unseen.size();
}

}  // namespace

Forest::Forest(const Windows& windows, const ForestOptions& options, Reporter& reporter)
    : options_(options),
      features_(options.k, options.conserved),
      summed_decrease_(features_.size()) {
  std::vector<std::size_t> order(windows.size());
  std::iota(order.begin(), order.end(), 0);
  Random(options.seed).shuffle(order);
  const std::size_t parts = (windows.size() + kMaxSamples - 1) / kMaxSamples;
  for (std::size_t part = 0; part < parts; ++part) {
    const std::size_t end = options.trees * (part + 1) / parts;
    if (end == trees_.size()) continue;
    std::vector<bool> open;
    for (std::size_t i = part; i < order.size(); i += parts) open.push_back(windows[order[i]].open);
    FeatureRows rows(open.size());
    tbb::parallel_for(std::size_t{0}, rows.size(), [&](std::size_t i) {
      rows[i] = features_.count(windows[order[part + i * parts]].stretch);
    });
    if (options.k <= kMaxDenseK) {
      grow(DenseCounts(rows, features_.size()), open, end, reporter);
    } else {
      grow(SparseCounts(rows, features_.size()), open, end, reporter);
    }
  }
}

/// Adds trees until there are `end`.
template <typename Counts>
void Forest::grow(const Counts& counts, const std::vector<bool>& open, std::size_t end,
                  Reporter& reporter) {
  std::size_t next = trees_.size();
  run_pipeline<Grown>([&](Grown& grown) { return (grown.index = next++) < end; },
                      [&](Grown& grown) { grow_one(counts, open, options_, grown); },
                      [&](Grown& grown) {
                        for (std::size_t node = 0; node < grown.losses.size(); ++node) {
                          if (grown.losses[node] == 0) continue;
                          summed_decrease_[grown.tree.nodes[node].feature] +=
                              grown.losses[node] / static_cast<double>(grown.out_of_bag);
                        }
                        trees_.push_back(std::move(grown.tree));
                        reporter.progress("growing trees", trees_.size(), options_.trees);
                      });
}

float Forest::classify(const Stretch& window) const {
  std::vector<Level> levels(features_.size());
  for (const auto [feature, level] : features_.count(window)) levels[feature] = level;
  float votes = 0;
  for (const Tree& tree : trees_) {
    votes += tree.leaf([&](Feature feature) { return levels[feature]; }).open;
  }
  return votes / static_cast<float>(trees_.size());
}

std::vector<float> Forest::importance() const {
  std::vector<float> means(kmer_count(features_.k()));
  for (Kmer kmer = 0; kmer < means.size(); ++kmer) {
    means[kmer] = static_cast<float>(summed_decrease_[features_.of(kmer)] / options_.trees);
  }
  return means;
}

}  // namespace cisdex
