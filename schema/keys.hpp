#pragma once

// How positions become RocksDB keys. docs/format.md describes the format as a whole.

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "cisdex/contigs.hpp"
#include "schema/bases.hpp"

namespace cisdex {

inline constexpr int kStoreFormat = 1;

inline constexpr Position kBlockSize = 1024;
inline constexpr std::size_t kBlockSlots = kBlockSize * kAlts;
/// Context is stored in larger pieces, each under the index of its first block.
inline constexpr Position kContextSize = 16 * kBlockSize;

/// A family of keys. All but the last three are indexed by block.
enum class Content : char {
  kBases = 'b',
  kKnown = 'k',
  kScores = 's',
  kMotifs = 'm',
  kContext = 'c',
  kModel = 'o',   ///< One value, at index 0.
  kRsIds = 'r',   ///< From rsID to place, indexed by each value's last rsID.
  kMerges = 'g',  ///< From a retired rsID to a newer one, indexed likewise.
};

struct Space {
  Content content = Content::kBases;
  std::uint32_t owner = 0;  ///< The track or the context; 0 for what the whole store shares.

  friend auto operator<=>(const Space&, const Space&) = default;
};

/// Content, owner and index, big-endian so that keys sort by position.
class Key {
 public:
  Key(Space space, std::uint64_t index);

  std::string_view bytes() const { return {bytes_.data(), bytes_.size()}; }
  /// Throws CorruptError unless `bytes` is a key.
  static std::uint64_t index_of(std::string_view bytes);

 private:
  std::array<char, 13> bytes_{};
};

/// Lays the contigs end to end, each starting a new block. A place is a coordinate on that line,
/// and a block's index is its first place over kBlockSize.
class Layout {
 public:
  explicit Layout(const Contigs& contigs);

  std::uint64_t place(ContigId contig, Position position) const {
    return starts_[contig] + position;
  }
  std::uint64_t block(ContigId contig, Position position) const {
    return place(contig, position) / kBlockSize;
  }
  std::uint64_t block_count() const { return starts_.back() / kBlockSize; }
  /// The block's positions, which may overhang the contig. Throws CorruptError if there is none.
  Region region(std::uint64_t block) const;

 private:
  std::vector<std::uint64_t> starts_;
};

constexpr Position round_down(Position position, Position step) { return position / step * step; }
constexpr Position round_up(Position position, Position step) {
  return round_down(position + step - 1, step);
}

/// The slot of an SNV of A, C, G or T within its block.
inline std::size_t slot_of(const Variant& snv) {
  return snv.position % kBlockSize * kAlts + alt_rank(base_of(snv.ref[0]), base_of(snv.alt[0]));
}

}  // namespace cisdex
