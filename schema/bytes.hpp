#pragma once

// The little-endian binary encoding of blocks and model files.

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "cisdex/decimal.hpp"
#include "cisdex/error.hpp"

namespace cisdex {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint64_t zigzag(std::int64_t value) {
  return (static_cast<std::uint64_t>(value) << 1) ^ static_cast<std::uint64_t>(value >> 63);
}
constexpr std::int64_t unzigzag(std::uint64_t value) {
  return static_cast<std::int64_t>((value >> 1) ^ (0 - (value & 1)));
}

/// Appends values to a string that the caller owns.
class ByteWriter {
 public:
  explicit ByteWriter(std::string& out) : out_(out) {}

  void raw(std::string_view bytes) { out_.append(bytes); }
  void varint(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) out_.push_back(static_cast<char>(value | 0x80));
    out_.push_back(static_cast<char>(value));
  }
  void signed_varint(std::int64_t value) { varint(zigzag(value)); }
  void text(std::string_view value) {
    varint(value.size());
    raw(value);
  }
  template <typename T>
  void fixed(T value) {
    static_assert(std::is_arithmetic_v<T>);
    raw({reinterpret_cast<const char*>(&value), sizeof value});
  }
  template <typename T>
  void array(const std::vector<T>& values) {
    static_assert(std::is_arithmetic_v<T>);
    varint(values.size());
    raw({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
  }

 private:
  std::string& out_;
};

/// Reads what ByteWriter wrote, from bytes that outlive it. Throws CorruptError past their end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  bool empty() const { return rest_.empty(); }
  std::string_view rest() const { return rest_; }

  static void require(bool condition) {
    if (!condition) [[unlikely]] {
      throw CorruptError("stored data is malformed");
    }
  }

  std::string_view raw(std::uint64_t size) {
    require(size <= rest_.size());
    const std::string_view bytes(rest_.data(), size);
    rest_.remove_prefix(size);
    return bytes;
  }
  std::uint64_t varint() {
    std::uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      require(shift < 64);
      const auto byte = fixed<std::uint8_t>();
      value |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) return value;
    }
  }
  std::int64_t signed_varint() { return unzigzag(varint()); }
  /// A varint that counts things of at least a byte each, so it is safe to allocate for.
  std::size_t count() {
    const std::uint64_t value = varint();
    require(value <= rest_.size());
    return value;
  }
  std::string_view text() { return raw(varint()); }
  template <typename T>
  T fixed() {
    T value;
    std::memcpy(&value, raw(sizeof value).data(), sizeof value);
    return value;
  }
  template <typename T>
  std::vector<T> array() {
    const std::string_view bytes = raw(count() * sizeof(T));
    std::vector<T> values(bytes.size() / sizeof(T));
    bytes.copy(reinterpret_cast<char*>(values.data()), bytes.size());
    return values;
  }

 private:
  std::string_view rest_;
};

/// A stored Decimal's exponent. Throws CorruptError for one that could not be printed.
inline int checked_exponent(std::int64_t exponent) {
  ByteReader::require(exponent >= -Decimal::kMaxExponent && exponent <= Decimal::kMaxExponent);
  return static_cast<int>(exponent);
}

}  // namespace cisdex
