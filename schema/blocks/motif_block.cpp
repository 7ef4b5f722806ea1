#include "schema/blocks/motif_block.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "schema/packed.hpp"

namespace cisdex {
namespace {

/// Gaps between slots are mostly tiny, so they take two bits, and this value points to a varint.
constexpr std::int32_t kLongGap = 3;

std::int32_t tenths(float change) {
  const auto size = static_cast<std::int32_t>(std::clamp(std::abs(change) * 10 + 0.5F, 1.0F, 1e9F));
  return change < 0 ? -size : size;
}

}  // namespace

float stored_change(float change) { return static_cast<float>(tenths(change)) / 10; }

std::string encode_motifs(std::span<const SlotMotif> motifs) {
  std::string bytes;
  if (motifs.empty()) return bytes;
  std::vector<std::int32_t> gaps;
  std::vector<std::int32_t> indexes;
  std::vector<std::int32_t> changes;
  std::string long_gaps;
  std::uint32_t slot = 0;
  for (const SlotMotif& motif : motifs) {
    const auto gap = static_cast<std::int32_t>(motif.slot - std::exchange(slot, motif.slot));
    if (gap >= kLongGap) ByteWriter(long_gaps).varint(gap);
    gaps.push_back(std::min(gap, kLongGap));
    indexes.push_back(static_cast<std::int32_t>(motif.change.motif));
    changes.push_back(tenths(motif.change.change));
  }
  ByteWriter out(bytes);
  write_packed<std::int32_t>(out, gaps);
  write_packed<std::int32_t>(out, indexes);
  write_packed<std::int32_t>(out, changes);
  out.raw(long_gaps);
  return bytes;
}

std::vector<SlotMotif> decode_motifs(std::string_view bytes, std::size_t motif_count) {
  if (bytes.empty()) return {};
  // An array of equal values takes no bits, but then its slots, at least, must differ.
  const std::size_t most = 8 * bytes.size() + (1U << 16);
  ByteReader in(bytes);
  const Packed gaps(in, most);
  const Packed indexes(in, most);
  const Packed changes(in, most);
  ByteReader::require(indexes.size() == gaps.size() && changes.size() == gaps.size());
  std::vector<SlotMotif> motifs(gaps.size());
  std::uint32_t slot = 0;
  for (std::size_t i = 0; i < motifs.size(); ++i) {
    slot += static_cast<std::uint32_t>(gaps[i] == kLongGap ? in.varint() : gaps[i]);
    ByteReader::require(static_cast<std::uint64_t>(indexes[i]) < motif_count);
    motifs[i] = {slot,
                 {static_cast<std::uint32_t>(indexes[i]), static_cast<float>(changes[i]) / 10}};
  }
  return motifs;
}

}  // namespace cisdex
