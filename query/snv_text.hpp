#pragma once

#include <array>
#include <cstring>
#include <functional>
#include <string>
#include <vector>

#include "query/cursor_state.hpp"

namespace cisdex::detail {

/// Prints the rows of SNVs that are not known variants, which is nearly every row of a region, by
/// copying ready-made pieces. Threads may share it.
class SnvText {
 public:
  /// A number that follows from one track's score alone.
  struct Field {
    std::string label;  ///< The text before it.
    Track track;
    bool percentile = false;
  };

  /// The shape of a row: start, position, alleles, each field, end.
  struct Shape {
    std::function<std::string(std::string_view contig)> start;
    std::function<std::string(char ref, char alt)> alleles;
    std::vector<Field> fields;
    std::string missing;  ///< Stands for a score that an imported track lacks.
    std::string end;
  };

  explicit SnvText(Shape shape);

 private:
  /// Text that is mostly short enough to copy in one fixed-size move.
  class Piece {
   public:
    static constexpr std::size_t kMove = 32;

    explicit Piece(const std::string& text = {})
        : text_(text + std::string(kMove, '\0')), size_(text.size()) {}

    char* data() { return text_.data(); }
    std::size_t size() const { return size_; }
    /// Up to kMove more than it was made with.
    void resize(std::size_t size) { size_ = size; }

    /// May write up to kMove bytes past the end that it returns.
    char* write(char* out) const {
      const std::size_t size = size_;
      const char* text = text_.data();
      std::memcpy(out, text, kMove);
      if (size > kMove) std::memcpy(out, text, size);
      return out + size;
    }

   private:
    std::string text_;
    std::size_t size_;
  };

  struct Cell {
    std::array<char, 15> text{};
    std::uint8_t size = 0;
  };

 public:
  /// Part of one block. The cursor must stay within the block while this is in use.
  class Block {
   public:
    Block(const SnvText& text, CursorState& cursor, const Region& region);

    void append(Position begin, Position end, std::string& out);

   private:
    struct Source {
      const Piece* label;
      const Field* field;
      const ScoreBlock* block;
      const Cell* cells;                // of code 0; null for an imported track
      std::vector<std::int32_t> codes;  // from the region's first slot on
    };

    char* write_slowly(const Source& source, std::size_t slot, char* out) const;

    const SnvText& text_;
    Region region_;
    BaseBlock bases_;
    Piece start_;
    std::size_t digits_at_;
    std::vector<Source> sources_;
  };

 private:
  /// Nearly all scores are among the codes nearest zero, and only those are made ready.
  static constexpr std::int32_t kReach = 511;

  std::vector<Cell> make_cells() const;

  Shape shape_;
  std::array<std::array<Piece, kAlts>, 4> alleles_;
  std::vector<Piece> labels_;
  Piece end_;
  std::size_t longest_rest_ = 0;   // of a row after its position
  Lazy<std::vector<Cell>> cells_;  // per field, per code from -kReach to kReach
};

/// A percentile as it is printed: rounded down, and with more digits in the tail, where 99.9 and
/// 99.999 are far apart.
Decimal printed_percentile(float percentile);

}  // namespace cisdex::detail
