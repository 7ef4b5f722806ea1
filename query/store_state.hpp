#pragma once

// What stands behind the public Store and Track. Not installed.

#include <memory>
#include <vector>

#include "cisdex/track.hpp"
#include "schema/codebook.hpp"
#include "schema/distribution.hpp"
#include "schema/lazy.hpp"
#include "store/snapshot.hpp"

namespace cisdex::detail {

class StoreState;

struct TrackState {
  const StoreState* store = nullptr;
  const TrackRecord* record = nullptr;
  std::size_t index = 0;
  bool imported = false;

  const Codebook& codebook() const {
    return lazy_codebook.get([&] { return Codebook(record->step); });
  }
  // These take a score as ScoreBlock holds it.
  Decimal exact(Decimal stored) const {
    return imported ? stored : codebook().decimal(stored.digits);
  }
  float value(Decimal stored) const {
    return imported ? static_cast<float>(stored.value()) : codebook().value(stored.digits);
  }

  Lazy<Codebook> lazy_codebook;
  Lazy<Percentiles> lazy_percentiles;
  Lazy<std::vector<MotifName>> lazy_motifs;
};

class StoreState {
 public:
  explicit StoreState(std::shared_ptr<const Snapshot> snapshot);

  const std::shared_ptr<const Snapshot>& snapshot() const { return snapshot_; }
  const Catalog& catalog() const { return snapshot_->catalog(); }
  const std::vector<TrackState>& tracks() const { return tracks_; }

 private:
  std::shared_ptr<const Snapshot> snapshot_;
  std::vector<TrackState> tracks_;
};

}  // namespace cisdex::detail
