#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cisdex/variant_score.hpp"

namespace cisdex {

/// A motif disturbed by the variant in a slot. Slots from kBlockSlots on stand for
/// ScoreBlock::others(), in order.
struct SlotMotif {
  std::uint32_t slot = 0;
  MotifChange change;
};

/// A change in log-odds as it is stored: in tenths, and never zero.
float stored_change(float change);

/// Takes them in slot order. Empty if there are none.
std::string encode_motifs(std::span<const SlotMotif> motifs);

/// Throws CorruptError, also for a motif index that is not below `motif_count`.
std::vector<SlotMotif> decode_motifs(std::string_view bytes, std::size_t motif_count);

}  // namespace cisdex
