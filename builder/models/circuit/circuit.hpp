#pragma once

#include "builder/models/kinds.hpp"

namespace cisdex {

/// circuitSNPs: a small network on which motifs have footprints.
ModelKind circuit_kind();

}  // namespace cisdex
