#pragma once

// Imported values wait on disk, sorted by block, until the whole input has been read.

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "builder/genome/reference.hpp"
#include "builder/io/contig_lookup.hpp"
#include "builder/io/tally.hpp"
#include "builder/util/sorted_work.hpp"
#include "schema/bytes.hpp"
#include "store/readers.hpp"

namespace cisdex {

/// One value per track.
using Values = std::span<const std::optional<Decimal>>;

// A staged record is a run of rows of one block. A row is a slot, or for an indel or MNV
// kBlockSlots plus its offset and then its alleles; then a staged value per track.

inline void write_staged(ByteWriter& out, const std::optional<Decimal>& value) {
  out.varint(value ? zigzag(value->exponent) + 1 : 0);
  if (value) out.signed_varint(value->digits);
}

inline std::optional<Decimal> read_staged(ByteReader& in) {
  const std::uint64_t head = in.varint();
  if (head == 0) return std::nullopt;
  return Decimal{in.signed_varint(), static_cast<int>(unzigzag(head - 1))};
}

class Staging {
 public:
  /// Checks variants against the store's bases, and collects those that fit. One per thread.
  class Batch {
   public:
    explicit Batch(const Staging& staging);

    void add(std::string_view contig, Position position, std::string_view ref, std::string_view alt,
             Values values);
    /// Gives all three SNVs at a position the same values.
    void add_base(std::string_view contig, Position position, Values values);

   private:
    friend class Staging;

    /// kN where no SNV can be stored.
    Base built_base(ContigId contig, Position position);
    void add_variant(Variant variant, Values values);
    ByteWriter start_row(ContigId contig, Position position, std::size_t slot);
    void finish_row(ByteWriter& out, Values values);

    const Snapshot& snapshot_;
    ContigLookup contig_;
    Normalizer normalize_;
    BlockReader<BaseBlock> bases_;
    Region built_;  ///< The built stretch last met.
    Records records_;
    std::uint64_t block_ = 0;
    std::string* run_ = nullptr;  ///< Of `block_`, or null.
    Tally tally_;
  };

  /// `path` names the input in messages.
  Staging(std::shared_ptr<const Snapshot> snapshot, std::string path);

  const Snapshot& snapshot() const { return *snapshot_; }
  ExternalSorter& sorter() { return sorter_; }

  // Both throw InputError for an input of another assembly.

  /// Empties the batch. Call it in the order of the input.
  void take(Batch& batch);
  const Tally& finish() const;

 private:
  std::shared_ptr<const Snapshot> snapshot_;
  std::shared_ptr<const Reference> reference_;
  std::string path_;
  ExternalSorter sorter_;
  Tally tally_;
};

}  // namespace cisdex
