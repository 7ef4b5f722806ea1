#pragma once

#include "builder/models/kinds.hpp"

namespace cisdex {

/// kmerForest (Liu, Gan and Jiang 2017): k-mers weighted by their importance to a random forest.
/// Windows with conservation make it kmsaForest. Only the importances are saved, so classify() uses
/// the trees after training, and after loading the mean importance, which has no direction.
ModelKind kmerforest_kind();

}  // namespace cisdex
