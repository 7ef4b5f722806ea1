#pragma once

#include <vector>

#include "schema/catalog.hpp"

namespace cisdex {

/// How one shard's work is divided. It depends only on the catalog's regions and shard numbers, so
/// a build that is run again divides its work in the same way.
struct Plan {
  /// Stored bases and context reach this far past the built regions.
  static constexpr Position kMargin = kContextSize;

  explicit Plan(const Catalog& catalog);

  /// The shard's part of the built regions.
  RegionSet regions;
  /// The units of parallel work, in the store's order, grouped into the units of checkpoints. They
  /// cover `regions` and the margins, and start at multiples of kContextSize.
  std::vector<std::vector<Region>> pieces;
};

}  // namespace cisdex
