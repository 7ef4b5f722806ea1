#include "schema/keys.hpp"

#include <algorithm>

#include "schema/bytes.hpp"

namespace cisdex {

Key::Key(Space space, std::uint64_t index) {
  const std::uint32_t owner = __builtin_bswap32(space.owner);
  index = __builtin_bswap64(index);
  bytes_[0] = static_cast<char>(space.content);
  std::memcpy(&bytes_[1], &owner, sizeof owner);
  std::memcpy(&bytes_[5], &index, sizeof index);
}

std::uint64_t Key::index_of(std::string_view bytes) {
  ByteReader in(bytes);
  in.raw(5);
  return __builtin_bswap64(in.fixed<std::uint64_t>());
}

Layout::Layout(const Contigs& contigs) : starts_{0} {
  for (const Contig& contig : contigs.list()) {
    starts_.push_back(starts_.back() + round_up(contig.length, kBlockSize));
  }
}

Region Layout::region(std::uint64_t block) const {
  ByteReader::require(block < block_count());
  const auto start = std::ranges::upper_bound(starts_, block * kBlockSize) - 1;
  const auto begin = static_cast<Position>(block * kBlockSize - *start);
  return {static_cast<ContigId>(start - starts_.begin()), begin, begin + kBlockSize};
}

}  // namespace cisdex
