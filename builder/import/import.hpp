#pragma once

#include <string>
#include <vector>

#include "builder/import/block_merger.hpp"
#include "builder/import/score_file.hpp"
#include "builder/util/reporter.hpp"

namespace cisdex {

struct ImportRequest {
  std::string store;
  std::string input;
  FieldChoice fields;
  Duplicates duplicates = Duplicates::kLargest;

  // With a reference the store is new; without one it must exist.
  std::string reference;
  std::string assembly;              ///< Empty to infer it.
  std::vector<std::string> regions;  ///< In tabix's grammar; empty for the whole genome.
  bool force = false;
};

/// Makes a track of each chosen field of the input, whatever its order, in bounded memory. Notes
/// all that it leaves out. A failure leaves the store as it was.
void import_scores(const ImportRequest& request, Reporter& reporter);

}  // namespace cisdex
