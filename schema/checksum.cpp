#include "schema/checksum.hpp"

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "schema/file.hpp"

namespace cisdex {

std::uint64_t checksum(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::uint64_t file_checksum(const std::string& path) {
  const File file = File::open(path);
  XXH3_state_t state{};
  XXH3_64bits_reset(&state);
  std::string buffer(std::size_t{1} << 18, '\0');
  for (std::uint64_t offset = 0;;) {
    const std::size_t size = file.read_at(offset, buffer);
    if (size == 0) return XXH3_64bits_digest(&state);
    XXH3_64bits_update(&state, buffer.data(), size);
    offset += size;
  }
}

std::string hex(std::uint64_t value) { return fmt::format("{:016x}", value); }

}  // namespace cisdex
