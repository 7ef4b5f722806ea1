#pragma once

#include <cstdint>
#include <span>

#include "schema/bytes.hpp"

namespace cisdex {

/// Writes integers as offsets from their minimum, each in as many bits as the largest needs.
/// T is std::int32_t or std::int64_t.
template <typename T>
void write_packed(ByteWriter& out, std::span<const T> values);

/// Random access to what write_packed wrote. A view: the bytes must outlive it.
class Packed {
 public:
  Packed() = default;
  /// Consumes the array from `in`. Throws CorruptError if it has more than `max_size` values.
  Packed(ByteReader& in, std::size_t max_size)
      : size_(in.varint()), base_(in.signed_varint()), width_(in.fixed<std::uint8_t>()) {
    ByteReader::require(size_ <= max_size && (width_ <= 56 || width_ == 64));
    mask_ = width_ == 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << width_) - 1;
    bits_ = in.raw((size_ * width_ + 7) / 8);
  }

  std::size_t size() const { return size_; }

  std::int64_t operator[](std::size_t index) const {
    const std::size_t bit = index * width_;
    std::uint64_t word = 0;
    if (bit / 8 + sizeof word <= bits_.size()) [[likely]] {
      std::memcpy(&word, bits_.data() + bit / 8, sizeof word);
    } else {
      bits_.copy(reinterpret_cast<char*>(&word), sizeof word, bit / 8);
    }
    return static_cast<std::int64_t>(base_ + ((word >> (bit % 8)) & mask_));
  }

  /// The first index whose value is at least `value`, in an array that ascends as unsigned numbers.
  std::size_t lower_bound(std::uint64_t value) const {
    std::size_t low = 0;
    for (std::size_t high = size_; low < high;) {
      const std::size_t middle = (low + high) / 2;
      if (static_cast<std::uint64_t>((*this)[middle]) < value) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

 private:
  std::size_t size_ = 0;
  std::uint64_t base_ = 0;
  unsigned width_ = 0;
  std::uint64_t mask_ = 0;
  std::string_view bits_;
};

}  // namespace cisdex
