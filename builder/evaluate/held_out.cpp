#include "builder/evaluate/held_out.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <map>

#include "cisdex/error.hpp"
#include "schema/checksum.hpp"

namespace cisdex {
namespace {

constexpr Position kNeighbourhood = 10'000;

using WindowSource = std::function<Windows(int)>;

std::uint64_t group_of(const Stretch& window, bool placed) {
  if (placed)
    return std::uint64_t{window.region.contig} << 32 | window.region.begin / kNeighbourhood;
  std::string other(window.bases.rbegin(), window.bases.rend());
  for (char& base : other) base = static_cast<char>(complement(base));
  return checksum(std::min(std::string(window.bases.begin(), window.bases.end()), other));
}

/// Samples each number of negatives only once.
WindowSource remembered(WindowSource source) {
  return [source = std::move(source),
          known = std::make_shared<std::map<int, Windows>>()](int negatives) {
    if (!known->contains(negatives)) known->emplace(negatives, source(negatives));
    return known->at(negatives);
  };
}

Windows with_both_classes(Windows windows) {
  if (windows.empty() || windows.front().open == windows.back().open) {
    throw InputError("a fold has no open or no closed windows; give more windows or fewer --folds");
  }
  return windows;
}

Ranking rank(const Classifier& classify, const Windows& windows) {
  std::vector<Labelled> items(windows.size());
  tbb::parallel_for(std::size_t{0}, windows.size(), [&](std::size_t i) {
    items[i] = {classify(windows[i].stretch), windows[i].open};
  });
  return Ranking(std::move(items));
}

}  // namespace

std::vector<WindowSplit> cross_validation(const Training& training, int folds, int negatives,
                                          bool placed) {
  const auto part = [source = remembered(training.windows), seed = training.seed, folds, placed](
                        int ratio, int fold, bool inside) {
    Windows windows = source(ratio);
    std::erase_if(windows, [&](const Window& window) {
      const auto own =
          static_cast<int>(Random(seed, group_of(window.stretch, placed)).below(folds));
      return (own == fold) != inside;
    });
    return with_both_classes(std::move(windows));
  };
  std::vector<WindowSplit> splits(folds);
  for (int fold = 0; fold < folds; ++fold) {
    splits[fold] = {[=](int ratio) { return part(ratio, fold, false); },
                    part(negatives, fold, true)};
  }
  return splits;
}

std::vector<WindowSplit> held_out_split(const Training& training, Windows test) {
  return {{remembered(training.windows), std::move(test)}};
}

Evaluation evaluate_windows(std::span<const Learner> learners, std::vector<WindowSplit> splits,
                            const Training& training, int runs) {
  std::size_t open = 0;
  std::size_t closed = 0;
  for (WindowSplit& split : splits) {
    for (Window& window : split.test) {
      window.stretch.peaks.reset();
      ++(window.open ? open : closed);
    }
  }
  ResultTable table{
      "Each measure is the mean over folds and runs, on windows that the model was not trained on, "
      "beside its standard error. auPRC is average precision, and P10 is precision at 10% recall. "
      "The curves are of the first fold and run; dashed lines show chance.",
      {"model", "open", "closed", "fits", "auROC", "auROC_se", "auPRC", "auPRC_se", "P10",
       "P10_se"}};
  Curves curves;
  Reporter silent;
  const std::size_t fits = splits.size() * runs;
  for (const Learner& learner : learners) {
    std::vector<Accuracy> results;
    for (std::size_t fit = 0; fit < fits; ++fit) {
      training.reporter->progress(learner.name, fit, fits);
      const WindowSplit& split = splits[fit % splits.size()];
      Training own = training;
      own.windows = split.train;
      own.seed += fit / splits.size();
      own.reporter = &silent;
      const Ranking ranking = rank(learner.train(std::move(own)), split.test);
      if (fit == 0) curves.add(learner.name, ranking);
      results.push_back(ranking.accuracy());
    }
    training.reporter->progress(learner.name, fits, fits);
    std::vector cells = {learner.name, std::to_string(open), std::to_string(closed),
                         std::to_string(fits)};
    for (const auto measure : {&Accuracy::auroc, &Accuracy::auprc, &Accuracy::precision}) {
      std::vector<double> values(fits);
      std::ranges::transform(results, values.begin(), measure);
      cells.insert(cells.end(), {cell(mean(values)), cell(standard_error(values))});
    }
    table.rows.push_back(std::move(cells));
  }
  return {"Open against closed windows", {table}, curves.plots()};
}

}  // namespace cisdex
