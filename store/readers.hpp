#pragma once

// Typed readers of a snapshot, which must outlive them. One per thread. Each keeps the block that
// it read last, and what it returns lasts until its next read.

#include <vector>

#include "schema/blocks/base_block.hpp"
#include "schema/blocks/known_block.hpp"
#include "schema/blocks/score_block.hpp"
#include "store/space_reader.hpp"

namespace cisdex {

/// Block is BaseBlock, KnownBlock or ScoreBlock.
template <typename Block>
class BlockReader {
 public:
  BlockReader(const Snapshot& snapshot, Space space)
      : layout_(&snapshot.layout()), reader_(snapshot, space) {}

  /// The block that holds a position on the contig.
  const Block& at(ContigId contig, Position position) {
    const std::uint64_t index = layout_->block(contig, position);
    if (index != index_) {
      index_ = kNone;  // in case the read throws
      if constexpr (std::is_same_v<Block, KnownBlock>) {
        const Position begin = round_down(position, kBlockSize);
        block_ = Block(reader_.get(index), {contig, begin, begin + kBlockSize});
      } else {
        block_ = Block(reader_.get(index));
      }
      index_ = index;
    }
    return block_;
  }

  // See SpaceReader. A position's data lies about as far into its block's bytes as it does itself.

  void prefetch(ContigId contig, Position position) const {
    reader_.prefetch(layout_->block(contig, position), position % kBlockSize);
  }
  void prefetch_near(ContigId contig, Position position) const {
    reader_.prefetch_near(layout_->block(contig, position), position % kBlockSize);
  }

 private:
  static constexpr std::uint64_t kNone = ~std::uint64_t{0};

  const Layout* layout_;
  SpaceReader reader_;
  std::uint64_t index_ = kNone;
  Block block_{};
};

/// The rsID index and the table of merged rsIDs.
class IdReader {
 public:
  explicit IdReader(const Snapshot& snapshot)
      : places_(snapshot, {Content::kRsIds}), merges_(snapshot, {Content::kMerges}) {}

  /// The end of the chain of merges that starts at `id`, which is mostly `id` itself.
  RsId current(RsId id);
  /// The places, ascending, of the known variants with an rsID whose current() is `id`.
  std::vector<std::uint64_t> places(RsId id);

 private:
  SpaceReader places_;
  SpaceReader merges_;
};

}  // namespace cisdex
