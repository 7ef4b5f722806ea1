#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cisdex {

/// XXH3, 64 bits.
std::uint64_t checksum(std::string_view bytes);

/// The same of a whole file, as `xxhsum -H3` gives it. Throws IoError.
std::uint64_t file_checksum(const std::string& path);

/// Sixteen hexadecimal digits.
std::string hex(std::uint64_t value);

}  // namespace cisdex
