#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "builder/genome/stretch.hpp"

namespace cisdex {

/// The open parts of a range, joined by N so that one scan finds the sites wholly inside them. A
/// stretch without the layer of open regions is open throughout.
class OpenSequence {
 public:
  /// The stretch covers `range`.
  OpenSequence(const Stretch& stretch, Interval range);

  std::span<const Base> bases() const { return bases_; }
  /// Where on the contig an offset into bases() lies.
  Position position(std::uint32_t offset) const { return begin_ + distances_[offset]; }

 private:
  void add(const Stretch& stretch, Interval part);

  Position begin_;
  std::vector<Base> bases_;
  std::vector<std::uint32_t> distances_;  ///< Of each base from begin_.
};

}  // namespace cisdex
