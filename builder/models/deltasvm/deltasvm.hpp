#pragma once

#include "builder/models/kinds.hpp"

namespace cisdex {

/// deltaSVM (Lee et al. 2015): a gapped k-mer SVM as a table of word weights.
ModelKind deltasvm_kind();

}  // namespace cisdex
