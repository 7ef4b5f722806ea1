#pragma once

#include <span>

#include "builder/evaluate/evaluation.hpp"
#include "builder/evaluate/learners.hpp"

namespace cisdex {

/// Windows to train on, and others to test on.
struct WindowSplit {
  std::function<Windows(int negatives_per_positive)> train;
  Windows test;
};

/// Deals the windows of `training` into folds, with `negatives` closed test windows per open one.
/// Windows that start in the same 10 kb share a fold, so that neighbouring peaks do not leak into
/// each other; without `placed`, windows of the same sequence do. Throws InputError if a fold lacks
/// open or closed windows.
std::vector<WindowSplit> cross_validation(const Training& training, int folds, int negatives,
                                          bool placed);

/// One split: all the windows of `training`, against `test`.
std::vector<WindowSplit> held_out_split(const Training& training, Windows test);

/// Trains each learner `runs` times on each split, with successive seeds, and measures it on that
/// split's test windows, from which the peaks are hidden.
Evaluation evaluate_windows(std::span<const Learner> learners, std::vector<WindowSplit> splits,
                            const Training& training, int runs);

}  // namespace cisdex
