#pragma once

#include <htslib/vcf.h>

#include <optional>
#include <string>

#include "builder/io/bcf_reader.hpp"
#include "builder/io/output.hpp"
#include "tools/cli/annotate/request.hpp"

namespace cisdex::cli {

/// Writes htslib's records to the request's output, which is kept only after commit().
class HtsWriter {
 public:
  explicit HtsWriter(const AnnotateRequest& request);
  HtsWriter(const HtsWriter&) = delete;
  ~HtsWriter();

  void write(bcf_hdr_t& header);
  void write(bcf_hdr_t& header, bcf1_t& record);
  void commit();

 private:
  void check(int status) const;

  std::string name_;
  std::optional<PendingFile> pending_;
  Owned<htsFile, hts_close> file_;
  int descriptor_ = -1;  ///< Under `file_`.
};

/// Turns VCF text into BCF.
class BcfEncoder {
 public:
  /// Throws InputError for a header that htslib cannot read.
  BcfEncoder(const AnnotateRequest& request, std::string header);

  /// Takes whole lines. Throws InputError for one that BCF cannot hold.
  void write(std::string_view lines);
  void commit();

 private:
  std::string input_;
  HtsWriter writer_;
  OwnedHeader header_{bcf_hdr_init("r")};
  OwnedRecord record_{bcf_init()};
  bool started_ = false;
};

}  // namespace cisdex::cli
