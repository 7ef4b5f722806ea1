#pragma once

#include <span>
#include <string>
#include <string_view>

#include "schema/keys.hpp"

namespace cisdex {

/// The reference bases of one block. A view: the bytes must outlive it.
class BaseBlock {
 public:
  /// Takes up to kBlockSize bases. A block of N is empty, and need not be stored.
  static std::string encode(std::span<const Base> bases);

  /// Empty bytes are all N. Throws CorruptError.
  explicit BaseBlock(std::string_view bytes = {});

  Base operator[](std::size_t offset) const {
    if (offset / 4 >= codes_.size()) return kN;
    if (!unknown_.empty() && ((unknown_[offset / 8] >> (offset % 8)) & 1) != 0) return kN;
    return (codes_[offset / 4] >> (2 * (offset % 4))) & 3;
  }

 private:
  std::string_view codes_;
  std::string_view unknown_;
};

}  // namespace cisdex
