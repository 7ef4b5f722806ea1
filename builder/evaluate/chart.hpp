#pragma once

#include <string>

#include "builder/evaluate/evaluation.hpp"

namespace cisdex {

/// The plot as an `<svg>` element, with axes and a key. Points that share a pixel are drawn once.
std::string draw_chart(const Plot& plot);

}  // namespace cisdex
