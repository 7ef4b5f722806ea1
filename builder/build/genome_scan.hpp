#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "builder/build/chunk_scorer.hpp"
#include "store/snapshot.hpp"

namespace cisdex {

/// Fills a store from the genome: its bases, its context and the scores of some tracks.
struct GenomeScan {
  struct Track {
    std::size_t index = 0;  ///< In the catalog.
    ChunkScorer scorer;
  };

  Genome genome;
  /// The store so far, for its directory, built regions and known variants.
  const Snapshot& snapshot;
  std::vector<Track> tracks;
  bool store_bases = false;
  std::uint32_t store_context = 0;  ///< The owner to store the context under, or 0.

  /// Writes one piece of a Plan on all threads, and adds its files and counts to `catalog`. Calls
  /// `advance` with the size of each chunk that it finishes.
  void write_piece(std::span<const Region> chunks, Catalog& catalog,
                   const std::function<void(Position)>& advance) const;
};

}  // namespace cisdex
