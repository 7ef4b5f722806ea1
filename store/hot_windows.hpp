#pragma once

// Streamed reading copies each block out of the page cache, which keeps memory flat but costs more
// than the lookup does. So the few windows of the files that are being read densely, process-wide,
// are read through their mappings, and their pages are given back when others take their place.
// Thread-safe.

#include <cstdint>
#include <string_view>

namespace cisdex {

/// Counts a read at `offset`, and says whether to make it through `mapping`.
bool is_hot(std::string_view mapping, std::uint64_t offset);

/// Must be called before `mapping` is unmapped.
void forget_windows(std::string_view mapping);

}  // namespace cisdex
