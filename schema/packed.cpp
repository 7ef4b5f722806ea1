#include "schema/packed.hpp"

#include <algorithm>

namespace cisdex {

template <typename T>
void write_packed(ByteWriter& out, std::span<const T> values) {
  T low = values.empty() ? 0 : values[0];
  T high = low;
  for (const T value : values) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  const auto base = static_cast<std::uint64_t>(low);
  unsigned width = std::bit_width(static_cast<std::uint64_t>(high) - base);
  if (width > 56) width = 64;  // so that any value lies within one 8-byte load
  out.varint(values.size());
  out.signed_varint(low);
  out.fixed(static_cast<std::uint8_t>(width));

  const std::size_t size = (values.size() * width + 7) / 8;
  std::string bits(size + sizeof(std::uint64_t), '\0');
  char* at = bits.data();
  std::uint64_t pending = 0;
  unsigned filled = 0;
  const auto offset = [&](std::size_t i) { return static_cast<std::uint64_t>(values[i]) - base; };
  const auto push = [&](std::uint64_t field, unsigned field_width) {
    pending |= field << filled;
    filled += field_width;
    std::memcpy(at, &pending, sizeof pending);
    at += filled / 8;
    pending = field_width == 64 ? 0 : pending >> (filled & ~7U);
    filled %= 8;
  };
  std::size_t i = 0;
  for (; 4 * width <= 56 && i + 4 <= values.size(); i += 4) {
    push(offset(i) | offset(i + 1) << width | (offset(i + 2) | offset(i + 3) << width) << 2 * width,
         4 * width);
  }
  for (; i < values.size(); ++i) push(offset(i), width);
  out.raw({bits.data(), size});
}

template void write_packed(ByteWriter&, std::span<const std::int32_t>);
template void write_packed(ByteWriter&, std::span<const std::int64_t>);

}  // namespace cisdex
