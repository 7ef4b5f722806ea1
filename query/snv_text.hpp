#pragma once

#include <array>
#include <string>
#include <vector>

#include "query/cursor_state.hpp"

namespace cisdex::detail {

/// Prints the TSV rows of SNVs that are not known variants, which is nearly every row of a region,
/// by copying ready-made pieces. Threads may share it.
class SnvText {
  /// A tab and a score, copied whole whatever its size.
  struct Cell {
    std::array<char, 15> text{};
    std::uint8_t size = 0;
  };

 public:
  explicit SnvText(std::vector<Track> tracks) : tracks_(std::move(tracks)) {}

  /// Part of one block. The cursor must stay within the block while this is in use.
  class Block {
   public:
    Block(const SnvText& text, CursorState& cursor, const Region& region);

    void append(Position begin, Position end, std::string& out) const;

   private:
    struct Scores {
      const TrackState* track;
      const ScoreBlock* block;
      const Cell* cells;                // of code 0; null for an imported track
      std::vector<std::int32_t> codes;  // from the region's first slot on

      char* write_slowly(std::size_t slot, char* out) const;
    };

    Region region_;
    std::string_view contig_;
    BaseBlock bases_;
    std::vector<Scores> scores_;
  };

 private:
  /// Nearly all scores are among the codes nearest zero, and only those are made ready.
  static constexpr std::int32_t kReach = 511;

  std::vector<Cell> make_cells() const;

  std::vector<Track> tracks_;
  Lazy<std::vector<Cell>> cells_;  // per track, per code from -kReach to kReach
};

}  // namespace cisdex::detail
