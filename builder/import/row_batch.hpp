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
  RowBatch(const Snapshot& snapshot, const Reference& reference);

  void add(std::string_view contig, Position position, std::string_view ref, std::string_view alt,
           Values values);
  /// Gives all three SNVs at a position the same values.
  void add_base(std::string_view contig, Position position, Values values);

  /// Calls `visit(block, record)` for each staged record in order, and empties the batch.
  template <typename Visit>
  Tally drain(Visit&& visit) {
    records_.drain(visit);
    run_ = nullptr;
    return std::exchange(tally_, {});
  }

 private:
  /// kN where no SNV can be stored.
  Base built_base(ContigId contig, Position position);
  void add_variant(Variant variant, Values values);
  /// Adds a row up to its alleles, and gives the run that it is in.
  std::string& start_row(ContigId contig, Position position, std::size_t slot, Values values);

  const Snapshot& snapshot_;
  ContigLookup contig_;
  Normalizer normalize_;
  BlockReader<BaseBlock> bases_;
  Region built_;  ///< The built stretch last met.
  Records records_;
  std::uint64_t block_ = 0;
  std::string* run_ = nullptr;  ///< Of `block_`, or null.
  std::vector<char> row_;
  Tally tally_;
};

}  // namespace cisdex
