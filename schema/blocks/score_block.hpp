#pragma once

#include <array>
#include <bit>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cisdex/decimal.hpp"
#include "schema/keys.hpp"
#include "schema/packed.hpp"

namespace cisdex {

/// A set of a block's slots.
struct SlotSet {
  std::array<std::uint64_t, kBlockSlots / 64> words{};

  bool contains(std::size_t slot) const { return (words[slot / 64] >> (slot % 64) & 1) != 0; }
  void insert(std::size_t slot) { words[slot / 64] |= std::uint64_t{1} << (slot % 64); }
  std::size_t size() const {
    std::size_t count = 0;
    for (const std::uint64_t word : words) count += std::popcount(word);
    return count;
  }
  /// Calls `visit(slot)` in ascending order.
  template <typename Visit>
  void for_each(Visit&& visit) const {
    for (std::size_t i = 0; i < words.size(); ++i) {
      for (std::uint64_t bits = words[i]; bits != 0; bits &= bits - 1) {
        visit(64 * i + std::countr_zero(bits));
      }
    }
  }
};

/// One track's scores in one block. A view: the bytes must outlive it.
///
/// A score is held as a Decimal. In an imported track that is the number itself, and an absent one
/// is missing. In a model track `digits` is a Codebook code, and an absent SNV is zero.
class ScoreBlock {
 public:
  /// The score of an indel or MNV.
  struct Other {
    Position offset = 0;  ///< Within the block.
    std::string_view ref;
    std::string_view alt;
    Decimal score;
  };

  /// An imported track's SNV scores, on their way to encode().
  struct Values {
    SlotSet present;
    std::array<std::int64_t, kBlockSlots> digits{};
    std::array<std::int32_t, kBlockSlots> exponents{};

    Decimal operator[](std::size_t slot) const { return {digits[slot], exponents[slot]}; }
    void set(std::size_t slot, Decimal value) {
      present.insert(slot);
      digits[slot] = value.digits;
      exponents[slot] = value.exponent;
    }
  };

  /// A model track's block, from kBlockSlots codes. Empty if there is nothing to store.
  static std::string encode(std::span<const std::int32_t> codes, std::span<const Other> others);
  /// An imported track's block. Empty if there is nothing to store.
  static std::string encode(const Values& values, std::span<const Other> others);

  /// Empty bytes hold no score. Throws CorruptError.
  explicit ScoreBlock(std::string_view bytes = {});

  std::optional<Decimal> snv(std::size_t slot) const {
    const std::optional<std::size_t> index = dense_ ? slot : rank(slot);
    if (!index) return std::nullopt;
    return Decimal{digits_[*index], exponents_.size() == 0 ? 0 : exponent(*index)};
  }

  /// The codes of a model track's slots from `first` on, far faster than one by one.
  void codes(std::size_t first, std::span<std::int32_t> out) const;
  /// Sets an imported track's scores in `out`, likewise.
  void values(Values& out) const;

  /// In the order given to encode(), which is by offset, REF and ALT.
  std::vector<Other> others() const;

 private:
  std::optional<std::size_t> rank(std::size_t slot) const;
  /// Calls `visit(slot, index)` for each stored slot below `end`, in order.
  template <typename Visit>
  void for_each_stored(std::size_t end, Visit visit) const;
  std::uint64_t word(std::size_t index) const;
  int exponent(std::size_t index) const;

  bool dense_ = false;
  std::uint64_t used_words_ = 0;  // which 64-slot words of the bitmap are stored
  std::string_view words_;
  Packed digits_;
  Packed exponents_;
  std::string_view others_;
};

}  // namespace cisdex
