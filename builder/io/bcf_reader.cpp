#include "builder/io/bcf_reader.hpp"

#include "builder/io/text_file.hpp"

namespace cisdex {

BcfReader::BcfReader(OwnedStream stream, std::string path)
    : path_(std::move(path)), file_(hts_hopen(stream.get(), "-", "r")) {
  if (file_) {
    static_cast<void>(stream.release());  // NOLINT(bugprone-unused-return-value): now file_'s
    header_.reset(bcf_hdr_read(file_.get()));
  }
  if (!header_) damaged();
}

bool BcfReader::next(bcf1_t& record) {
  const int status = bcf_read(file_.get(), header_.get(), &record);
  if (status == -1) {
    require_complete(*file_->fp.bgzf, path_);
    return false;
  }
  ++count_;
  if (status < 0) damaged();
  return true;
}

void BcfReader::damaged() const {
  fail_at(path_, count_,
          count_ == 0 ? "the BCF header is damaged" : "the BCF record is truncated or damaged");
}

}  // namespace cisdex
