#pragma once

#include <array>
#include <string>
#include <vector>

namespace cisdex {

/// A transcription factor's binding preference, the same from whichever format it was read.
struct Motif {
  std::string id;    ///< Such as "MA0139.1".
  std::string name;  ///< The factor, such as "CTCF"; the id if the file gives none.
  /// Per column, the probabilities of A, C, G and T: above zero, and summing to one.
  std::vector<std::array<float, 4>> columns;
};

}  // namespace cisdex
