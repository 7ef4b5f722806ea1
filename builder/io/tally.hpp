#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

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

  /// Such as "120 alleles: 117 scored, 2 symbolic_alt, 1 wrong_ref".
  std::string summary(std::string_view success = "scored") const;

 private:
  std::array<std::uint64_t, kStatusCount> counts_{};
};

/// Judges a file's assembly once enough of it is seen, so that a few odd records at its top do not
/// condemn it. Output must wait until settled().
class AssemblyCheck {
 public:
  AssemblyCheck(std::string path, const Contigs& contigs, const Tally& seen = {})
      : path_(std::move(path)), contigs_(contigs), tally_(seen) {}

  /// Both throw InputError if REF mostly disagrees with the reference.
  void add(const Tally& part);
  const Tally& finish() const;

  bool settled() const { return tally_.total() >= kEnoughAlleles; }

 private:
  static constexpr std::uint64_t kEnoughAlleles = 200;

  std::string path_;
  const Contigs& contigs_;
  Tally tally_;
};

}  // namespace cisdex
