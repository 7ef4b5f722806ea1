#pragma once

#include "builder/models/kinds.hpp"

namespace cisdex {

/// Motifs refined on the peaks, joined with gapped k-mers and weighted by the peaks nearby.
ModelKind impact_kind();

}  // namespace cisdex
