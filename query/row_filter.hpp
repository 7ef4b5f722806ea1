#pragma once

#include <bitset>
#include <vector>

#include "cisdex/row_writer.hpp"
#include "query/cursor_state.hpp"

namespace cisdex::detail {

/// A Filter, ready to apply to some tracks. Threads may share it.
class RowFilter {
 public:
  /// Throws InputError for a factor that none of the tracks has.
  RowFilter(Filter filter, const std::vector<Track>& tracks);

  Rows rows() const { return filter_.rows; }
  bool looks_at_scores() const { return filter_.min_percentile || !filter_.factors.empty(); }

  bool keeps(const Hit& hit) const;
  /// The offsets, in the block of `region`, at which keeps() may hold for an SNV.
  std::bitset<kBlockSize> candidates(CursorState& cursor, const Region& region) const;

 private:
  struct Test {
    Track track;
    std::int32_t least_code = 0;  ///< Of a model track: the smallest size that ranks high enough.
    std::vector<bool> wanted;     ///< Per motif.
  };

  Filter filter_;
  std::vector<Test> tests_;
};

}  // namespace cisdex::detail
