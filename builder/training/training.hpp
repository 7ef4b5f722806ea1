#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "builder/motifs/motif.hpp"
#include "builder/training/windows.hpp"

namespace cisdex {

/// Settings and results of training, by name. They are kept in model files and stores.
using Parameters = std::map<std::string, std::string>;

/// Everything that a model learns from.
struct Training {
  /// Gives the windows, with this many closed ones per open one where they are sampled. Called
  /// once at most, and not at all by a model that is read from a table.
  std::function<Windows(int negatives_per_positive)> windows;
  std::vector<Motif> motifs;
  std::vector<std::string> footprint_motifs;  ///< The names that the footprint files use.
  std::uint64_t seed = 1;
  /// The kind's options, to which training adds what is worth recording, such as accuracy.
  Parameters parameters;
  Reporter* reporter = nullptr;  ///< Never null during training.

  /// An option's value. These throw UsageError unless it is a number from `low` to `high`.
  int integer(const std::string& option, int low, int high) const;
  double number(const std::string& option, double low, double high) const;
};

}  // namespace cisdex
