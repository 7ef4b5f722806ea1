#pragma once

// Plain descriptions of what a store holds and where it came from.

#include <cstdint>
#include <string>

namespace cisdex {

struct ContigSummary {
  std::string md5;         ///< Of the upper-case sequence, as in SAM. Empty if none of it is built.
  std::uint64_t snvs = 0;  ///< Three for each A, C, G and T that was built.
  std::uint64_t known = 0;  ///< Known variants, one per ALT.
};

/// An INFO field that was kept from the known variants' files.
struct InfoField {
  std::string key;
  std::string type;  ///< Integer, Float or String.
  std::string description;

  friend bool operator==(const InfoField&, const InfoField&) = default;
};

struct InputFile {
  std::string role;      ///< Such as "reference" or "peaks".
  std::string name;      ///< Without its directory.
  std::string checksum;  ///< XXH3, as `xxhsum -H3` gives it. Empty for a pipe.

  friend bool operator==(const InputFile&, const InputFile&) = default;
};

}  // namespace cisdex
