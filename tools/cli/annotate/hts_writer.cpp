#include "tools/cli/annotate/hts_writer.hpp"

#include <fmt/format.h>
#include <htslib/kstring.h>
#include <unistd.h>

#include <utility>

#include "builder/io/text_file.hpp"
#include "builder/util/pipeline.hpp"

namespace cisdex::cli {

HtsWriter::HtsWriter(const AnnotateRequest& request) : name_(request.output) {
  if (name_.empty() || name_ == "-") {
    name_ = "standard output";
  } else {
    pending_.emplace(name_, request.force);
  }
  File file =
      pending_ ? File::create(pending_->temporary()) : File::duplicate(STDOUT_FILENO, name_);
  descriptor_ = file.release();
  hFILE* stream = hdopen(descriptor_, "w");
  const char* mode = request.type == OutputType::kBcf    ? "wb"
                     : request.type == OutputType::kBgzf ? "wz"
                                                         : "w";
  if (stream != nullptr) file_.reset(hts_hopen(stream, "-", mode));
  if (!file_) throw_io_error(name_, "write");
  if (thread_count() > 1) hts_set_threads(file_.get(), static_cast<int>(thread_count()));
}

HtsWriter::~HtsWriter() {
  if (file_) abandon(descriptor_);
}

void HtsWriter::check(int status) const {
  if (status != 0) throw IoError(name_ + ": cannot write; is the disk full?");
}

void HtsWriter::write(bcf_hdr_t& header) { check(bcf_hdr_write(file_.get(), &header)); }

void HtsWriter::write(bcf_hdr_t& header, bcf1_t& record) {
  check(bcf_write(file_.get(), &header, &record));
}

void HtsWriter::commit() {
  check(hts_close(file_.release()));
  if (pending_) pending_->commit();
}

BcfEncoder::BcfEncoder(const AnnotateRequest& request, std::string header)
    : input_(request.input), writer_(request) {
  if (bcf_hdr_parse(header_.get(), header.data()) != 0) {
    fail_at(input_, 0, "the header is malformed, so it cannot be written as BCF");
  }
}

void BcfEncoder::write(std::string_view lines) {
  if (!std::exchange(started_, true)) writer_.write(*header_);
  kstring_t text = KS_INITIALIZE;
  const Owned<kstring_t, ks_free> owner(&text);
  while (!lines.empty()) {
    const std::string_view line = take_until(lines, '\n');
    kputsn(line.data(), line.size(), ks_clear(&text));
    const bool fits = vcf_parse(&text, header_.get(), record_.get()) == 0 && record_->errcode == 0;
    if (!fits || record_->pos + record_->rlen > INT32_MAX) {
      fail_at(input_, 0,
              fmt::format("the record {} {}, so it cannot be written as BCF; write VCF",
                          quote(line), fits ? "lies past 2^31" : "does not fit the header"));
    }
    writer_.write(*header_, *record_);
  }
}

void BcfEncoder::commit() { writer_.commit(); }

}  // namespace cisdex::cli
