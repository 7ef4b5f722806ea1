#pragma once

#include <span>
#include <vector>

#include "builder/models/impact/motif_bank.hpp"
#include "builder/motifs/motif.hpp"
#include "builder/training/windows.hpp"

namespace cisdex::impact {

/// Some windows of each class, without owning them.
struct Examples {
  std::vector<const Window*> open;
  std::vector<const Window*> closed;

  /// The windows that are as long as a motif. Throws InputError if a class has none.
  static Examples of(const Windows& windows);
  /// At most `count` of each class, evenly spaced.
  Examples thinned(std::size_t count) const;
};

/// How much a window counts in training: strong peaks and their matches count most. About 1.
inline float importance(const Window& window) { return 0.4F + 1.2F * window.strength; }

/// Picks up to `count` motifs, each the one that best tells open windows from closed given those
/// before it, as starting points for refine().
std::vector<Factor> select_factors(std::span<const Motif> motifs, const Examples& examples,
                                   std::size_t count);

}  // namespace cisdex::impact
