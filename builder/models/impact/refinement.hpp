#pragma once

#include <cstdint>

#include "builder/models/impact/selection.hpp"
#include "builder/models/impact/window_model.hpp"
#include "builder/util/reporter.hpp"

namespace cisdex::impact {

/// Fits matrices, thresholds and weights together by gradient descent, from `start` and with a
/// prior that pulls back towards it. A pass shows each open window once, and as many closed ones.
/// The thread count does not change the result.
WindowModel refine(const std::vector<Factor>& start, Examples examples, int passes,
                   std::uint64_t seed, Reporter& reporter);

}  // namespace cisdex::impact
