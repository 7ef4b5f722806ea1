#pragma once

// What stands behind the public Store and Track. Not installed.

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "cisdex/track.hpp"
#include "schema/codebook.hpp"
#include "schema/distribution.hpp"
#include "store/snapshot.hpp"

namespace cisdex::detail {

/// A value that is made when first needed, by whichever thread comes first.
template <typename T>
class Lazy {
 public:
  template <typename Make>
  const T& get(Make&& make) const {
    if (!ready_.load(std::memory_order_acquire)) [[unlikely]] {
      const std::lock_guard lock(mutex_);
      if (!value_) value_.emplace(make());
      ready_.store(true, std::memory_order_release);
    }
    return *value_;
  }

 private:
  mutable std::atomic<bool> ready_ = false;
  mutable std::mutex mutex_;
  mutable std::optional<T> value_;
};

class StoreState;

struct TrackState {
  const StoreState* store = nullptr;
  const TrackRecord* record = nullptr;
  std::size_t index = 0;
  bool imported = false;

  const Codebook& codebook() const {
    return lazy_codebook.get([&] { return Codebook(record->step); });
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
