#pragma once

#include <functional>
#include <string>
#include <vector>

#include "builder/training/training.hpp"

namespace cisdex {

/// How open a window looks, on any increasing scale. Thread-safe.
using Classifier = std::function<float(const Stretch&)>;

/// A way to learn open from closed.
struct Learner {
  std::string name;
  std::function<Classifier(Training)> train;
};

/// Every kind of model that `training` has the inputs for, then the baselines.
std::vector<std::string> learner_names(const Training& training);

/// A kind of model, or one of the baselines kmer-svm, naive-bayes and tree, which see the same
/// k-mers as kmerforest. Throws UsageError for another name.
Learner learner(const std::string& name);

/// The model in a file, as it is. Throws UsageError for a kmerforest, whose trees are not saved.
Learner saved_learner(const std::string& path);

/// One circuit network, not an ensemble, with the `hidden` layers.
Learner network_learner(const std::string& hidden);

}  // namespace cisdex
