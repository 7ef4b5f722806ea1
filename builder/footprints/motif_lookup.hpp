#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>

#include "builder/util/reporter.hpp"
#include "cisdex/motif_name.hpp"

namespace cisdex {

/// Finds motifs by the names that footprint files give them. Immutable, so threads may share it.
class MotifLookup {
 public:
  explicit MotifLookup(std::span<const MotifName> motifs);

  /// The index of the motif with this id, or the first of this factor, or that whose id ends the
  /// name after an underscore, as in TOBIAS's `CTCF_MA0139.1`. Case is ignored if need be.
  std::optional<std::uint16_t> find(const std::string& name) const;

 private:
  std::unordered_map<std::string, std::uint16_t> exact_;
  std::unordered_map<std::string, std::uint16_t> lower_case_;
};

/// Notes which of the footprints' motif `names` the model of `track` lacks, as it cannot use their
/// footprints. Throws InputError if it lacks them all.
void check_footprint_motifs(std::span<const std::string> names, std::span<const MotifName> motifs,
                            std::string_view track, Reporter& reporter);

}  // namespace cisdex
