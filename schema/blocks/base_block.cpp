#include "schema/blocks/base_block.hpp"

#include <algorithm>
#include <array>

#include "schema/bytes.hpp"

namespace cisdex {

std::string BaseBlock::encode(std::span<const Base> bases) {
  while (!bases.empty() && bases.back() == kN) bases = bases.first(bases.size() - 1);
  if (bases.empty()) return {};
  std::array<Base, kBlockSize> padded{};
  std::fill(std::ranges::copy(bases, padded.begin()).out, padded.end(), kN);

  std::string codes((bases.size() + 3) / 4, '\0');
  Base seen = 0;
  for (std::size_t i = 0; i < codes.size(); ++i) {
    const Base* four = &padded[4 * i];
    codes[i] = static_cast<char>((four[0] & 3) | (four[1] & 3) << 2 | (four[2] & 3) << 4 |
                                 (four[3] & 3) << 6);
    seen |= four[0] | four[1] | four[2] | four[3];
  }
  std::string bytes;
  ByteWriter out(bytes);
  out.text(codes);
  for (std::size_t first = 0; seen >= kN && first < 4 * codes.size(); first += 8) {
    unsigned unknown = 0;
    for (unsigned i = 0; i < 8; ++i) unknown |= (padded[first + i] == kN ? 1U : 0U) << i;
    out.fixed(static_cast<std::uint8_t>(unknown));
  }
  return bytes;
}

BaseBlock::BaseBlock(std::string_view bytes) {
  if (bytes.empty()) return;
  ByteReader in(bytes);
  codes_ = in.text();
  unknown_ = in.rest();
  ByteReader::require(unknown_.empty() || unknown_.size() == (codes_.size() + 1) / 2);
}

}  // namespace cisdex
