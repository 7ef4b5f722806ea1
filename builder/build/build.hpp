#pragma once

#include <string>
#include <vector>

#include "builder/build/known_variants.hpp"
#include "builder/build/track_sources.hpp"

namespace cisdex {

struct BuildRequest {
  std::string store;
  bool force = false;
  std::string reference;
  std::string assembly;              ///< Empty to infer it.
  std::vector<std::string> regions;  ///< In tabix's grammar; empty for the whole genome.
  int shard = 1;
  int shard_count = 1;
  KnownSources known;
  TrackRequest tracks;
};

// Both of these leave any earlier store whole until they finish. If they are stopped, the same
// request continues from its last checkpoint, unless its inputs have changed.

void build_store(const BuildRequest& request, Reporter& reporter);

/// Scores the store's regions and known variants with more models, and rewrites nothing. Training
/// reads `reference`, or if that is empty the store's own bases, which have no repeat mask.
void add_tracks(const std::string& store, const std::string& reference, const TrackRequest& request,
                Reporter& reporter);

}  // namespace cisdex
