#pragma once

#include <htslib/vcf.h>

#include <cstdint>
#include <string>

#include "builder/io/hts.hpp"

namespace cisdex {

using OwnedHeader = Owned<bcf_hdr_t, bcf_hdr_destroy>;
using OwnedRecord = Owned<bcf1_t, bcf_destroy>;

/// Reads BCF records in order. Throws InputError for a file that is damaged or truncated.
class BcfReader {
 public:
  BcfReader(OwnedStream stream, std::string path);

  bcf_hdr_t& header() { return *header_; }
  /// False after the last.
  bool next(bcf1_t& record);
  /// Of the records read so far.
  std::uint64_t count() const { return count_; }
  /// Blames the record last read, or the header if there is none.
  [[noreturn]] void damaged() const;

 private:
  std::string path_;
  Owned<htsFile, hts_close> file_;
  OwnedHeader header_;
  std::uint64_t count_ = 0;
};

}  // namespace cisdex
