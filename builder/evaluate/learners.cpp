#include "builder/evaluate/learners.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <numeric>

#include "builder/models/deltasvm/svm.hpp"
#include "builder/models/kmerforest/forest.hpp"
#include "builder/models/trained_model.hpp"
#include "schema/text.hpp"

namespace cisdex {
namespace {

Classifier by_model(const TrainedModel& trained) {
  return [model = trained.model](const Stretch& window) { return model->classify(window); };
}

Classifier train_kind(const ModelKind& kind, Training training) {
  return by_model(TrainedModel::train(kind, std::move(training)));
}

int k_of(Training& training) {
  training.parameters.emplace("k", std::to_string(ForestOptions().k));
  return training.integer("k", ForestOptions::kMinK, ForestOptions::kMaxK);
}

Classifier by_mean_weight(KmerTable table) {
  return [table = std::move(table)](const Stretch& window) { return table.mean_weight(window); };
}

Classifier train_kmer_svm(Training training) {
  const int k = k_of(training);
  return by_mean_weight(train_svm(training.windows(1), {k, k}, *training.reporter));
}

/// Multinomial, with one added to each count.
Classifier train_naive_bayes(Training training) {
  const int k = k_of(training);
  std::array<std::vector<double>, 2> counts;
  for (Kmer kmer = 0; kmer < kmer_count(k); ++kmer) {
    for (auto& side : counts) side.push_back(kmer == canonical(kmer, k) ? 1 : 0);
  }
  for (const Window& window : training.windows(1)) {
    std::vector<double>& side = counts.at(window.open ? 1 : 0);
    for_each_kmer(window.stretch.bases, k,
                  [&](std::size_t, Kmer kmer) { ++side[canonical(kmer, k)]; });
  }
  const auto& [closed, open] = counts;
  const double totals =
      std::reduce(closed.begin(), closed.end()) / std::reduce(open.begin(), open.end());
  std::vector<float> log_odds(kmer_count(k));
  for (Kmer kmer = 0; kmer < log_odds.size(); ++kmer) {
    if (closed[kmer] > 0)
      log_odds[kmer] = static_cast<float>(std::log(open[kmer] / closed[kmer] * totals));
  }
  return by_mean_weight(KmerTable(k, log_odds));
}

Classifier train_tree(Training training) {
  const ForestOptions options{
      .k = k_of(training), .trees = 1, .seed = training.seed, .randomised = false};
  return [tree = Forest(training.windows(1), options, *training.reporter)](const Stretch& window) {
    return tree.classify(window);
  };
}

std::vector<Learner> baselines() {
  return {{"kmer-svm", train_kmer_svm}, {"naive-bayes", train_naive_bayes}, {"tree", train_tree}};
}

std::vector<Learner> all_learners() {
  std::vector<Learner> learners;
  for (const ModelKind& kind : model_kinds()) {
    learners.push_back(
        {kind.name, [&](Training training) { return train_kind(kind, std::move(training)); }});
  }
  for (const Learner& baseline : baselines()) learners.push_back(baseline);
  return learners;
}

}  // namespace

std::vector<std::string> learner_names(const Training& training) {
  std::vector<std::string> names;
  for (const ModelKind& kind : model_kinds()) {
    if (!kind.lacks_motifs(training)) names.push_back(kind.name);
  }
  for (const Learner& baseline : baselines()) names.push_back(baseline.name);
  return names;
}

Learner learner(const std::string& name) {
  std::vector<std::string> names;
  for (const Learner& known : all_learners()) {
    if (known.name == lower(name)) return known;
    names.push_back(known.name);
  }
  throw UsageError(fmt::format("no kind of model {}; {}", quote(name), suggest(name, names)));
}

Learner saved_learner(const std::string& path) {
  const TrainedModel trained = TrainedModel::read(path);
  if (trained.kind == "kmerforest") {
    throw UsageError(path +
                     ": a saved forest has no trees to classify with; use --kinds kmerforest");
  }
  return {trained.name, [trained](const Training&) { return by_model(trained); }};
}

Learner network_learner(const std::string& hidden) {
  return {fmt::format("circuit({})", hidden), [hidden](Training training) {
            training.parameters["hidden"] = hidden;
            training.parameters["replicates"] = std::to_string(1);
            return train_kind(model_kind("circuit"), std::move(training));
          }};
}

}  // namespace cisdex
