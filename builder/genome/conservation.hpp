#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "builder/util/reporter.hpp"
#include "cisdex/contigs.hpp"

namespace cisdex {

/// How conserved each base of a genome is. Thread-safe.
class Conservation {
 public:
  /// In units of 1 / kConservationSteps.
  using Steps = std::uint16_t;

  /// Opens a MAF alignment, or a bigWig or bedGraph of values from 0 to 1. A bigWig is read in
  /// place; text is unpacked once into a temporary file, at two bytes per base that it covers.
  /// Throws InputError.
  static std::unique_ptr<const Conservation> open(const std::string& path, const Contigs& contigs,
                                                  Reporter& reporter);
  virtual ~Conservation() = default;

  /// One value per base: 0 where the file has none, or where `region` overhangs its contig.
  std::vector<float> values(const Region& region) const;

  /// The nearest step. Throws InputError unless `value` is from 0 to 1.
  static Steps steps_of(double value);

 protected:
  explicit Conservation(const Contigs& contigs);

  /// Sets those of `steps` that the file has, for a non-empty region that lies on its contig.
  virtual void read(const Region& region, std::span<Steps> steps) const = 0;

  /// Where a contig starts, with all of them laid end to end.
  Position offset_of(ContigId contig) const { return offsets_[contig]; }

 private:
  std::vector<Position> offsets_;
};

}  // namespace cisdex
