#pragma once

// What stands behind the public Cursor and Hit. Not installed.

#include <memory>
#include <optional>
#include <vector>

#include "cisdex/cursor.hpp"
#include "query/store_state.hpp"
#include "query/track_reader.hpp"
#include "store/readers.hpp"

namespace cisdex::detail {

class CursorState {
 public:
  CursorState(std::shared_ptr<const StoreState> store, Scorer scorer);

  const Snapshot& snapshot() const { return snapshot_; }
  IdReader& ids() { return ids_; }
  const BaseBlock& bases(ContigId contig, Position position) { return bases_.at(contig, position); }
  /// Throws UsageError for a track of another store.
  TrackReader& reader(Track track);

  Hit find(Variant&& variant);
  /// Appends the known variants at `place` that answer to `asked`, whose current rsID is `current`.
  void find_at(std::uint64_t place, RsId asked, RsId current, std::vector<Hit>& hits);
  /// The record of a variant, or null. It lasts until the next call.
  const Known* known(const Variant& variant);

  // These take a built region that lies within one block.

  /// The rows other than plain SNVs: known variants and, for Rows::kAll, imported indels. Sorted.
  std::vector<Hit> listed(const Region& region, Rows rows);
  /// Appends every row, in the order of Scan. `listed` holds those of listed() in the region.
  void append_rows(const Region& region, std::span<const Hit> listed, std::vector<Hit>& hits);

 private:
  std::shared_ptr<const StoreState> store_;
  const Snapshot& snapshot_;
  Scorer scorer_;
  BlockReader<BaseBlock> bases_;
  BlockReader<KnownBlock> known_;
  IdReader ids_;
  std::vector<std::unique_ptr<TrackReader>> readers_;
  std::vector<const TrackReader*> used_readers_;
  std::optional<Known> last_known_;
};

}  // namespace cisdex::detail
