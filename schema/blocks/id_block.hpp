#pragma once

#include <string>
#include <vector>

#include "schema/packed.hpp"

namespace cisdex {

/// Pairs of an rsID and a number (a place, or a newer rsID), sorted by rsID.
struct IdBlock {
  std::vector<std::int64_t> ids;
  std::vector<std::int64_t> values;

  std::string encode() const {
    std::string bytes;
    ByteWriter out(bytes);
    write_packed<std::int64_t>(out, ids);
    write_packed<std::int64_t>(out, values);
    return bytes;
  }

  /// Calls `visit(value)` for each pair of `id` in an encoded block. Throws CorruptError.
  template <typename Visit>
  static void find(std::string_view bytes, std::uint64_t id, Visit&& visit) {
    const std::size_t most = 8 * bytes.size() + 1024;
    ByteReader in(bytes);
    const Packed all_ids(in, most);
    const Packed all_values(in, most);
    ByteReader::require(all_ids.size() == all_values.size());
    for (std::size_t i = all_ids.lower_bound(id);
         i < all_ids.size() && static_cast<std::uint64_t>(all_ids[i]) == id; ++i) {
      visit(static_cast<std::uint64_t>(all_values[i]));
    }
  }
};

}  // namespace cisdex
