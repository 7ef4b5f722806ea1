#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "builder/models/model.hpp"

namespace cisdex::circuit {

/// How a footprint bears on an SNV. Of one motif's footprints, only those of the last kind count.
enum class Evidence : std::uint8_t { kNearby, kMatrix, kGiven };

struct Binding {
  std::uint16_t motif = 0;
  Evidence evidence = Evidence::kNearby;
  float ref = 0;  ///< Log-odds of binding, up to a constant that the alleles share.
  float alt = 0;
};

/// For each SNV of a range, the motifs that have a footprint at it, with their best binding on each
/// allele. Reused from range to range.
class SnvBindings {
 public:
  void reset(Interval range) {
    range_ = range;
    first_.assign(kAlts * (range.end - range.begin), 0);
    links_.resize(1);
  }

  Interval range() const { return range_; }
  bool empty() const { return links_.size() == 1; }

  /// Motifs must be added in descending order. Positions outside the range are ignored.
  void add(Position position, int rank, Binding binding) {
    if (position < range_.begin || position >= range_.end) return;
    std::uint32_t& first = first_[kAlts * (position - range_.begin) + rank];
    Binding& last = links_[first].binding;
    if (last.motif != binding.motif) {
      Link& link = links_.emplace_back();
      link.binding = binding;
      link.next = first;
      first = static_cast<std::uint32_t>(links_.size() - 1);
    } else if (binding.evidence > last.evidence) {
      last = binding;
    } else if (binding.evidence == last.evidence) {
      last.ref = std::max(last.ref, binding.ref);
      last.alt = std::max(last.alt, binding.alt);
    }
  }

  /// Gives every SNV in `reach` the motif, without changing its binding.
  void add_nearby(Interval reach, std::uint16_t motif) {
    for (Position at = std::max(reach.begin, range_.begin); at < std::min(reach.end, range_.end);
         ++at) {
      for (int rank = 0; rank < kAlts; ++rank) add(at, rank, {motif});
    }
  }

  /// Calls `visit(MotifChange)` for each motif of the range's `slot`, in ascending order.
  template <typename Visit>
  void for_each(std::size_t slot, Visit&& visit) const {
    for (std::uint32_t at = first_[slot]; at != 0; at = links_[at].next) {
      const Binding& binding = links_[at].binding;
      visit(MotifChange{binding.motif, binding.alt - binding.ref});
    }
  }

 private:
  struct Link {
    Binding binding{UINT16_MAX};
    std::uint32_t next = 0;
  };

  Interval range_;
  std::vector<std::uint32_t> first_;  ///< Per slot, the start of a list in links_.
  std::vector<Link> links_;           ///< The first has no motif, and ends every list.
};

}  // namespace cisdex::circuit
