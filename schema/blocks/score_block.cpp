#include "schema/blocks/score_block.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace cisdex {
namespace {

constexpr std::uint8_t kSparse = 1;
constexpr std::uint8_t kHasExponents = 2;

void write_bitmap(ByteWriter& out, const SlotSet& slots) {
  std::uint64_t used = 0;
  for (std::size_t i = 0; i < slots.words.size(); ++i)
    used |= std::uint64_t{slots.words[i] != 0} << i;
  out.varint(used);
  for (const std::uint64_t word : slots.words) {
    if (word != 0) out.fixed(word);
  }
}

template <typename T>
void write_present(ByteWriter& out, const SlotSet& slots, std::span<const T> values) {
  std::array<T, kBlockSlots> present;
  std::size_t count = 0;
  slots.for_each([&](std::size_t slot) { present[count++] = values[slot]; });
  write_packed<T>(out, std::span(present).first(count));
}

void write_others(ByteWriter& out, std::span<const ScoreBlock::Other> others) {
  for (const ScoreBlock::Other& other : others) {
    out.varint(other.offset);
    out.text(other.ref);
    out.text(other.alt);
    out.signed_varint(other.score.digits);
    out.signed_varint(other.score.exponent);
  }
}

std::uint64_t below(std::size_t bit) { return (std::uint64_t{1} << bit) - 1; }

}  // namespace

std::string ScoreBlock::encode(std::span<const std::int32_t> codes, std::span<const Other> others) {
  std::uint32_t zeros = 0;
  for (const std::int32_t code : codes) zeros += code == 0 ? 1 : 0;
  std::string bytes;
  if (zeros == codes.size() && others.empty()) return bytes;
  ByteWriter out(bytes);
  // The bitmap costs a bit per slot and saves about nine per zero.
  const bool sparse = zeros > codes.size() / 8;
  out.fixed<std::uint8_t>(sparse ? kSparse : 0);
  if (sparse) {
    SlotSet slots;
    for (std::size_t slot = 0; slot < codes.size(); ++slot) {
      if (codes[slot] != 0) slots.insert(slot);
    }
    write_bitmap(out, slots);
    write_present(out, slots, codes);
  } else {
    write_packed(out, codes);
  }
  write_others(out, others);
  return bytes;
}

std::string ScoreBlock::encode(const Values& values, std::span<const Other> others) {
  const std::size_t count = values.present.size();
  std::string bytes;
  if (count == 0 && others.empty()) return bytes;
  ByteWriter out(bytes);
  const bool sparse = count < kBlockSlots;
  out.fixed<std::uint8_t>(kHasExponents | (sparse ? kSparse : 0));
  if (sparse) {
    write_bitmap(out, values.present);
    write_present<std::int64_t>(out, values.present, values.digits);
    write_present<std::int32_t>(out, values.present, values.exponents);
  } else {
    write_packed<std::int64_t>(out, values.digits);
    write_packed<std::int32_t>(out, values.exponents);
  }
  write_others(out, others);
  return bytes;
}

ScoreBlock::ScoreBlock(std::string_view bytes) {
  if (bytes.empty()) return;
  ByteReader in(bytes);
  const auto flags = in.fixed<std::uint8_t>();
  dense_ = (flags & kSparse) == 0;
  if (!dense_) {
    used_words_ = in.varint();
    words_ = in.raw(std::popcount(used_words_) * sizeof(std::uint64_t));
  }
  digits_ = Packed(in, kBlockSlots);
  ByteReader::require(!dense_ || digits_.size() == kBlockSlots);
  if ((flags & kHasExponents) != 0) {
    exponents_ = Packed(in, kBlockSlots);
    ByteReader::require(exponents_.size() == digits_.size());
  }
  others_ = in.rest();
}

std::uint64_t ScoreBlock::word(std::size_t index) const {
  std::uint64_t value = 0;
  std::memcpy(&value, words_.data() + index * sizeof value, sizeof value);
  return value;
}

int ScoreBlock::exponent(std::size_t index) const { return checked_exponent(exponents_[index]); }

std::optional<std::size_t> ScoreBlock::rank(std::size_t slot) const {
  if ((used_words_ >> (slot / 64) & 1) == 0) return std::nullopt;
  const std::size_t own = std::popcount(used_words_ & below(slot / 64));
  if ((word(own) >> (slot % 64) & 1) == 0) return std::nullopt;
  std::size_t index = std::popcount(word(own) & below(slot % 64));
  for (std::size_t i = 0; i < own; ++i) index += std::popcount(word(i));
  ByteReader::require(index < digits_.size());
  return index;
}

template <typename Visit>
void ScoreBlock::for_each_stored(std::size_t end, Visit visit) const {
  std::size_t index = 0;
  for (; dense_ && index < end; ++index) visit(index, index);
  std::size_t stored = 0;
  for (std::uint64_t used = used_words_; used != 0; used &= used - 1) {
    for (std::uint64_t bits = word(stored++); bits != 0; bits &= bits - 1, ++index) {
      const std::size_t slot = 64 * std::countr_zero(used) + std::countr_zero(bits);
      if (slot >= end) return;
      ByteReader::require(index < digits_.size());
      visit(slot, index);
    }
  }
}

void ScoreBlock::codes(std::size_t first, std::span<std::int32_t> out) const {
  const Packed digits = digits_;  // a copy that the stores below cannot alias
  if (dense_) {
    for (std::int32_t& code : out) code = static_cast<std::int32_t>(digits[first++]);
    return;
  }
  std::ranges::fill(out, 0);
  for_each_stored(first + out.size(), [&](std::size_t slot, std::size_t index) {
    if (slot >= first) out[slot - first] = static_cast<std::int32_t>(digits[index]);
  });
}

void ScoreBlock::values(Values& out) const {
  for_each_stored(kBlockSlots, [&](std::size_t slot, std::size_t index) {
    out.set(slot, {digits_[index], exponent(index)});
  });
}

std::vector<ScoreBlock::Other> ScoreBlock::others() const {
  std::vector<Other> others;
  for (ByteReader in(others_); !in.empty();) {
    const std::uint64_t offset = in.varint();
    ByteReader::require(offset < kBlockSize);
    others.push_back({static_cast<Position>(offset),
                      in.text(),
                      in.text(),
                      {in.signed_varint(), checked_exponent(in.signed_varint())}});
  }
  return others;
}

}  // namespace cisdex
