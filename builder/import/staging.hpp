#pragma once

// Imported values wait on disk, sorted by block, until the whole input has been read.

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "builder/genome/reference.hpp"
#include "builder/import/staged_row.hpp"
#include "builder/io/contig_lookup.hpp"
#include "builder/io/tally.hpp"
#include "builder/util/sorted_work.hpp"
#include "store/readers.hpp"

namespace cisdex {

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

  /// `path` names the input in messages.
  Staging(std::shared_ptr<const Snapshot> snapshot, std::string path);

  const Snapshot& snapshot() const { return *snapshot_; }
  ExternalSorter& sorter() { return sorter_; }

  // Both throw InputError for an input of another assembly.

  /// Empties the batch. Call it in the order of the input.
  void take(Batch& batch);
  const Tally& finish() const { return check_.finish(); }

 private:
  std::shared_ptr<const Snapshot> snapshot_;
  std::shared_ptr<const Reference> reference_;
  AssemblyCheck check_;
  ExternalSorter sorter_;
};

}  // namespace cisdex
