#pragma once

#include <span>

#include "builder/genome/stretch.hpp"

namespace cisdex::impact {

/// How much the cell type's peaks say that a change to `place` matters: from 0.3 far from all
/// peaks to 1.8 at the summit of a strong lone one, and 1 if the stretch has no peak layer.
float context_weight(const Stretch& stretch, Interval place);

/// The same for each single position from `begin` on.
void context_weights(const Stretch& stretch, Position begin, std::span<float> weights);

}  // namespace cisdex::impact
