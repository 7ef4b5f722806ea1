#pragma once

// A staged record is a run of rows of one block. A row is a 16-bit slot and a value per track. For
// an indel or MNV the slot is kBlockSlots plus its offset, and REF and ALT follow the values.

#include <cstring>
#include <optional>
#include <span>

#include "cisdex/decimal.hpp"
#include "schema/bytes.hpp"

namespace cisdex {

/// In place of a slot, starts a block as it was stored: each track's bytes follow as text.
inline constexpr std::uint16_t kStoredBlockSlot = 0xFFFF;

/// One value per track.
using Values = std::span<const std::optional<Decimal>>;

/// Most values fit one word: 27 bits of digits above five that count the decimals. Two of those
/// counts mean that the value is missing, or that it follows in full.
struct StagedValue {
  static constexpr std::size_t kMaxSize = 16;

  /// These return the end of what they wrote.
  template <typename T>
  static char* put(char* out, T word) {
    std::memcpy(out, &word, sizeof word);
    return out + sizeof word;
  }
  static char* write(char* out, const std::optional<Decimal>& value) {
    if (!value) return put(out, kMissing);
    if (value->exponent <= 0 && value->exponent > -kLong && std::abs(value->digits) < 1 << 26) {
      return put(out, static_cast<std::int32_t>(value->digits * 32 - value->exponent));
    }
    return put(put(put(out, kLong), value->digits), std::int32_t{value->exponent});
  }

  /// False, leaving `value` alone, if it is missing.
  static bool read(ByteReader& in, Decimal& value) {
    const auto word = in.fixed<std::int32_t>();
    if (word == kMissing) return false;
    value.digits = word == kLong ? in.fixed<std::int64_t>() : word >> 5;
    value.exponent = word == kLong ? in.fixed<std::int32_t>() : -(word & 31);
    return true;
  }

 private:
  static constexpr std::int32_t kLong = 30;
  static constexpr std::int32_t kMissing = 31;
};

}  // namespace cisdex
