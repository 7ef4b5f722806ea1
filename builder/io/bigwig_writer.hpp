#pragma once

#include <memory>
#include <span>
#include <string>

#include "builder/io/output.hpp"
#include "cisdex/contigs.hpp"

namespace cisdex {

/// Writes a bigWig with one value per base, kept only after commit(). Failures throw IoError.
class BigWigWriter {
 public:
  /// Throws InputError for a contig too long for the format.
  BigWigWriter(const std::string& path, bool force, const Contigs& contigs);
  ~BigWigWriter();

  /// Values of the bases from `begin` on, where NaN is a gap. Call it in the genome's order.
  void write(ContigId contig, Position begin, std::span<const float> values);
  /// Throws InputError if there was no value at all.
  void commit();

 private:
  struct Handle;

  void check(bool written) const;

  std::string path_;
  const Contigs& contigs_;
  PendingFile pending_;
  std::unique_ptr<Handle> handle_;
  bool empty_ = true;
};

}  // namespace cisdex
