#pragma once

#include <string>
#include <vector>

#include "tools/cli/open_store.hpp"

namespace cisdex::cli {

enum class OutputType { kText, kBgzf, kBcf };

/// What to add to a file, and where the result goes.
struct AnnotateRequest {
  const OpenStore& store;
  std::vector<Column> columns;  ///< Without the reason, which is always added.
  std::string input;
  std::string output;
  OutputType type = OutputType::kText;
  bool force = false;
  /// The keys of an earlier run that go: those of `columns`, the reason, and whatever else was
  /// derived from the scores that are replaced.
  std::vector<std::string> replaced;

  const Contigs& contigs() const { return store.store().contigs(); }
};

}  // namespace cisdex::cli
