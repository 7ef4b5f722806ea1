#pragma once

#include <vector>

#include "builder/evaluate/scores.hpp"
#include "tools/cli/open_store.hpp"

namespace cisdex::cli {

/// A store's tracks as a source for score_table(). `opened` must outlive the result.
ScoreSource store_source(const OpenStore& opened, const std::vector<Track>& tracks);

}  // namespace cisdex::cli
