#pragma once

#include <span>
#include <vector>

#include "builder/models/circuit/network.hpp"

namespace cisdex::circuit {

inline constexpr std::size_t kBatchSize = 128;

struct Schedule {
  int max_epochs = 50;
  int patience = 3;  ///< Stop after this many epochs without a lower validation loss.
};

struct Fit {
  Network network;  ///< As it was at the lowest validation loss.
  int epochs = 0;   ///< How many were run.
};

/// Trains one network with Adadelta on one thread. A random seventh of the examples, of which there
/// must be at least seven, is kept for validation.
Fit fit_network(const Shape& shape, std::vector<Example> examples, Random random,
                Schedule schedule = {});

}  // namespace cisdex::circuit
