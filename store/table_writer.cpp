#include "store/table_writer.hpp"

#include <fmt/format.h>
#include <rocksdb/sst_file_writer.h>

#include "cisdex/error.hpp"
#include "schema/checksum.hpp"
#include "schema/file.hpp"
#include "store/head.hpp"
#include "store/table_options.hpp"

namespace cisdex {
namespace {

std::string_view label_of(Content content) {
  switch (content) {
    case Content::kBases:
      return "bases";
    case Content::kKnown:
      return "known";
    case Content::kScores:
      return "scores";
    case Content::kMotifs:
      return "motifs";
    case Content::kContext:
      return "context";
    case Content::kModel:
      return "model";
    case Content::kRsIds:
      return "rsids";
    case Content::kMerges:
      return "merges";
  }
  return "data";
}

}  // namespace

TableWriter::TableWriter(std::string directory, Space space) : directory_(std::move(directory)) {
  record_.space = space;
}

TableWriter::TableWriter(TableWriter&&) noexcept = default;
TableWriter::~TableWriter() = default;

void TableWriter::check(const rocksdb::Status& status) const {
  if (!status.ok()) throw IoError(fmt::format("{}: cannot write: {}", path(), status.ToString()));
}

void TableWriter::put(std::uint64_t index, std::string_view value) {
  if (value.empty()) return;
  if (!writer_) {
    record_.name = new_file_name(label_of(record_.space.content), ".sst");
    record_.first = index;
    rocksdb::EnvOptions environment;
    environment.bytes_per_sync = 4 << 20;  // the disk works while we do, not all at the end
    writer_ = std::make_unique<rocksdb::SstFileWriter>(environment, table_options(), nullptr,
                                                       /*invalidate_page_cache=*/false);
    check(writer_->Open(path()));
  }
  record_.last = index;
  check(writer_->Put(Key(record_.space, index).bytes(), value));
}

void TableWriter::finish(std::vector<FileRecord>& files) {
  if (!writer_) return;
  rocksdb::ExternalSstFileInfo written;
  check(writer_->Finish(&written));
  writer_.reset();
  record_.size = written.file_size;
  std::string tail(record_.size - record_.tail_start(), '\0');
  File::open(path()).read_at(record_.tail_start(), tail);
  record_.tail_checksum = hex(checksum(tail));
  files.push_back(record_);
}

}  // namespace cisdex
