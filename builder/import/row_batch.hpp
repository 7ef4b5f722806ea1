#pragma once

#include <optional>
#include <string>

#include "builder/genome/reference.hpp"
#include "builder/import/staged_row.hpp"
#include "builder/io/contig_lookup.hpp"
#include "builder/io/tally.hpp"
#include "builder/util/sorted_work.hpp"
#include "store/readers.hpp"

namespace cisdex {

/// Checks imported variants against a store's bases, and stages those that fit. One per thread.
class RowBatch {
 public:
  /// Both must outlive it.
  RowBatch(const Snapshot& snapshot, const Reference& reference, std::size_t track_count);

  void add(std::string_view contig, Position position, std::string_view ref, std::string_view alt,
           Values values);
  /// Gives all three SNVs at a position the same values.
  void add_base(std::string_view contig, Position position, Values values);

  std::optional<ContigId> contig(std::string_view name) { return contig_(name); }
  /// Stages a sound SNV, which needs no normalising. Gives false, and does nothing, for any other.
  bool add_snv(ContigId contig, Position position, char ref, char alt, Values values) {
    const Base from = base_of(ref);
    const Base to = base_of(alt);
    if (from == kN || to == kN || from == to || from != built_base(contig, position)) return false;
    write_row(position % kBlockSize * kAlts + alt_rank(from, to), values);
    return true;
  }

  /// Calls `visit(block, record)` for each staged record in order, and empties the batch.
  template <typename Visit>
  Tally drain(Visit&& visit) {
    flush();
    records_.drain(visit);
    return std::exchange(tally_, {});
  }

 private:
  /// Enters the position's block. kN where no SNV can be stored.
  Base built_base(ContigId contig, Position position) {
    const bool inside =
        contig == window_.contig && position >= window_.begin && position < window_.end;
    return inside || enter(contig, position) ? (*window_bases_)[position % kBlockSize] : kN;
  }
  /// False for a position that was not built.
  bool enter(ContigId contig, Position position);
  void add_variant(Variant variant, Values values);

  /// Adds a row, up to its alleles, to the block that was entered last.
  void write_row(std::size_t slot, Values values) {
    if (row_bytes_ >= kBufferSize) flush();
    char* end = StagedValue::put(rows_.data() + row_bytes_, static_cast<std::uint16_t>(slot));
    for (const std::optional<Decimal>& value : values) end = StagedValue::write(end, value);
    row_bytes_ = end - rows_.data();
    tally_.add(Status::kOk);
  }
  /// Moves the buffered rows to a record, and gives it; null if there were none.
  std::string* flush();

  static constexpr std::size_t kBufferSize = std::size_t{1} << 14;

  const Snapshot& snapshot_;
  ContigLookup contig_;
  Normalizer normalize_;
  BlockReader<BaseBlock> bases_;
  Region window_;  ///< Built, and within one block.
  const BaseBlock* window_bases_ = nullptr;
  std::vector<char> rows_;  ///< Has room for one row more than kBufferSize.
  std::size_t row_bytes_ = 0;
  Records records_;
  Tally tally_;
};

}  // namespace cisdex
