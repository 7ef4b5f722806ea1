#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "builder/import/staging.hpp"

namespace cisdex {

/// Which of a variant's different values a track keeps.
enum class Duplicates { kLargest, kMax, kMin, kFirst, kError };
inline constexpr std::array<std::string_view, 5> kDuplicatesNames = {"largest", "max", "min",
                                                                     "first", "error"};
inline std::string_view name_of(Duplicates rule) {
  return kDuplicatesNames.at(static_cast<std::size_t>(rule));
}

struct TrackCounts {
  std::uint64_t values = 0;
  std::uint64_t conflicts = 0;  ///< Values that differed from the one that their variant had.
};

/// Writes the staged values as the last `track_count` tracks of `catalog`, and adds their files and
/// distributions to it. Throws InputError for a conflict under Duplicates::kError.
std::vector<TrackCounts> fill_tracks(Staging& staging, std::size_t track_count, Duplicates rule,
                                     Catalog& catalog);

}  // namespace cisdex
