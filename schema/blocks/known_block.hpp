#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cisdex/decimal.hpp"
#include "schema/keys.hpp"
#include "schema/packed.hpp"

namespace cisdex {

/// One allele of a VCF file that the store was built with.
struct Known {
  Variant variant;  ///< Normalised, if `status` is Status::kOk.
  Status status = Status::kOk;
  std::string ids;  ///< Joined by ';', with rsIDs in lower case. Empty if there are none.
  std::optional<Decimal> frequency;
  std::string info;  ///< The values of the store's INFO fields, joined by tabs.

  std::vector<RsId> rs_ids() const;
  bool has_id(std::string_view id) const;
  /// Adds those of `more`, a VCF ID column, that it lacks.
  void add_ids(std::string_view more);

  /// All but the contig and position, which the caller keeps.
  void write(ByteWriter& out) const;
  static Known read(ByteReader& in, ContigId contig, Position position);

  friend bool operator==(const Known&, const Known&) = default;
};

/// The known variants of one block, sorted by variant. A view: the bytes must outlive it.
class KnownBlock {
 public:
  static std::string encode(std::span<const Known> sorted);

  KnownBlock() = default;
  /// `region` is the block's. Empty bytes hold no variant. Throws CorruptError.
  KnownBlock(std::string_view bytes, const Region& region);

  std::size_t size() const { return offsets_.size(); }
  Position position(std::size_t index) const {
    return region_.begin + (offsets_[index] & (kBlockSize - 1));
  }
  /// The index of the first variant at or after `position`.
  std::size_t lower_bound(Position position) const {
    return offsets_.lower_bound(position - region_.begin);
  }
  Known operator[](std::size_t index) const;

 private:
  Region region_;
  Packed offsets_;
  Packed starts_;
  std::string_view records_;
};

}  // namespace cisdex
