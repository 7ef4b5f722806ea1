#pragma once

// Simulated windows and plain-string k-mers, for the tests of the k-mer models.

#include <string>

#include "builder/models/kmer_table/kmers.hpp"
#include "builder/models/trained_model.hpp"
#include "tests/support/workspace.hpp"

namespace cisdex::test {

inline const std::string kPlanted = "GATAAGCC";

inline Kmer kmer_of(std::string_view letters) {
  Kmer kmer = 0;
  for (const char letter : letters) kmer = kmer * 4 + base_of(letter);
  return kmer;
}

/// Random windows, of which the open half have kPlanted somewhere, on either strand.
inline Windows planted_windows(std::size_t count, std::size_t size, std::uint64_t seed = 0) {
  Windows windows;
  for (std::size_t i = 0; i < count; ++i) {
    std::string letters = random_letters(size, seed * count + i);
    const bool open = i < count / 2;
    if (open) letters.replace(i % (size - kPlanted.size()), kPlanted.size(), kPlanted);
    windows.push_back(
        {Stretch::of_letters(i % 2 == 0 ? letters : reverse_complement(letters)), open});
  }
  return windows;
}

inline TrainedModel train_on(const std::string& kind, const Windows& windows, Parameters options) {
  Reporter silent;
  Training training;
  training.windows = [&](int) { return windows; };
  training.parameters = std::move(options);
  training.reporter = &silent;
  return TrainedModel::train(model_kind(kind), training);
}

}  // namespace cisdex::test
