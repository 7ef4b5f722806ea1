#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "cisdex/motif_name.hpp"

namespace cisdex {

namespace detail {
struct TrackState;
}

/// Over all of a track's SNVs, or over its indels and MNVs if it was imported without any SNV.
struct TrackStatistics {
  std::uint64_t count = 0;
  double min = 0;
  double max = 0;
  double mean = 0;
  double deviation = 0;
};

/// One column of scores. A small handle that threads may copy and share. It is valid while its
/// Store, or any copy or cursor of it, lives, and only with that store.
class Track {
 public:
  /// Store::track makes these.
  explicit Track(const detail::TrackState& state) : state_(&state) {}

  const std::string& name() const;
  /// "impact", "circuit", "deltasvm", "kmerforest" or "imported".
  const std::string& kind() const;
  const std::string& meaning() const;
  /// The settings and results of its model's training.
  const std::map<std::string, std::string>& parameters() const;
  /// The motifs that it can name; empty for most kinds.
  const std::vector<MotifName>& motifs() const;

  TrackStatistics statistics() const;
  /// A stored score is within this, or 1% of itself, of the model's. 0 for an imported track.
  double tolerance() const;
  /// The percentage of the track's SNVs that score lower: in absolute value for a model track, and
  /// with the sign for an imported one.
  float percentile(float score) const;

  const detail::TrackState& state() const { return *state_; }

 private:
  const detail::TrackState* state_;
};

}  // namespace cisdex
