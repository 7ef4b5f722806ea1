#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "cisdex/contigs.hpp"

namespace cisdex {

/// Counts a file's alleles by Status, for the closing summary and to notice a wrong assembly.
class Tally {
 public:
  void add(Status status, std::uint64_t count = 1) {
    counts_[static_cast<std::size_t>(status)] += count;
  }
  Tally& operator+=(const Tally& other);
  std::uint64_t operator[](Status status) const {
    return counts_[static_cast<std::size_t>(status)];
  }
  std::uint64_t total() const;

  /// Throws InputError if REF mostly disagrees with the reference, over enough alleles to tell.
  void check_assembly(std::string_view path, const Contigs& contigs) const;

  /// Such as "120 alleles: 117 scored, 2 symbolic_alt, 1 wrong_ref".
  std::string summary(std::string_view success = "scored") const;

 private:
  std::array<std::uint64_t, kStatusCount> counts_{};
};

}  // namespace cisdex
