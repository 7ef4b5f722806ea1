#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "builder/import/score_histogram.hpp"
#include "schema/blocks/score_block.hpp"

namespace cisdex {

/// Which of a variant's different values a track keeps.
enum class Duplicates { kLargest, kMax, kMin, kFirst, kError };
inline constexpr std::array<std::string_view, 5> kDuplicatesNames = {"largest", "max", "min",
                                                                     "first", "error"};
inline std::string_view name_of(Duplicates rule) {
  return kDuplicatesNames.at(static_cast<std::size_t>(rule));
}

struct TrackCounts {
  std::uint64_t values = 0;
  std::uint64_t conflicts = 0;  ///< Values that differed from the one that their variant had.
};

/// Turns staged records into stored blocks, a block at a time. One per thread.
class BlockMerger {
 public:
  /// Two values of one variant under Duplicates::kError.
  struct Conflict {
    Position offset = 0;
    Decimal kept;
    Decimal value;
  };

  BlockMerger(std::size_t track_count, Duplicates rule) : rule_(rule), tracks_(track_count) {}

  /// Adds a record to the block at hand, up to its first conflict.
  std::optional<Conflict> merge(std::string_view record);
  /// Encodes the block for each track, and starts an empty one.
  std::vector<std::string> take();

  // These are of all the blocks taken.

  const TrackCounts& counts(std::size_t track) const { return tracks_[track].counts; }
  const ScoreHistogram& snv_scores(std::size_t track) const { return tracks_[track].snv_scores; }
  const ScoreHistogram& other_scores(std::size_t track) const {
    return tracks_[track].other_scores;
  }

 private:
  /// Offset, REF and ALT.
  using OtherKey = std::tuple<Position, std::string, std::string>;

  struct Track {
    ScoreBlock::Values snvs;
    std::map<OtherKey, Decimal> others;
    ScoreHistogram snv_scores;
    ScoreHistogram other_scores;
    TrackCounts counts;
  };

  /// The value to keep, or nullopt for a conflict that the rule does not settle.
  std::optional<Decimal> settle(Track& track, Decimal kept, Decimal value) const;
  std::optional<Conflict> merge_other(Position offset, ByteReader& in);
  void load(ByteReader& in);

  Duplicates rule_;
  std::vector<Track> tracks_;
};

}  // namespace cisdex
