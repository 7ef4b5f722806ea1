#include "store/table.hpp"

#include <fmt/format.h>
#include <rocksdb/file_system.h>
#include <rocksdb/sst_file_reader.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>

#include "cisdex/error.hpp"
#include "schema/checksum.hpp"
#include "schema/file.hpp"
#include "store/head.hpp"
#include "store/hot_windows.hpp"
#include "store/table_options.hpp"

namespace cisdex {
namespace {

using rocksdb::IODebugContext;
using rocksdb::IOOptions;
using rocksdb::IOStatus;

std::atomic<rlim_t> descriptors_in_use = 0;

/// Hands RocksDB a table's bytes: from the mapping, or for scattered reads through a descriptor
/// if it has one.
class Bytes final : public rocksdb::FSRandomAccessFile {
 public:
  Bytes(std::string_view mapping, std::optional<File> file)
      : mapping_(mapping), file_(std::move(file)) {
    if (file_) ++descriptors_in_use;
  }
  ~Bytes() override {
    if (file_) --descriptors_in_use;
  }

  IOStatus Read(std::uint64_t offset, std::size_t size, const IOOptions& /*options*/,
                rocksdb::Slice* result, char* scratch, IODebugContext* /*debug*/) const override {
    if (!file_ || scratch == nullptr || is_hot(mapping_, offset)) {
      *result = mapping_.substr(std::min<std::uint64_t>(offset, mapping_.size()), size);
      // The checksum is about to read it all. Asked for together, the cache misses overlap.
      for (std::size_t at = 0; at < std::min<std::size_t>(result->size(), 8192); at += 64) {
        __builtin_prefetch(result->data() + at);
      }
      return IOStatus::OK();
    }
    try {
      *result = {scratch, file_->read_at(offset, {scratch, size})};
      return IOStatus::OK();
    } catch (const IoError& error) {  // RocksDB is not written for exceptions to pass through it
      return IOStatus::IOError(error.what());
    }
  }

  /// The kernel reads ahead by itself; saying so keeps RocksDB from buffering.
  IOStatus Prefetch(std::uint64_t /*offset*/, std::size_t /*size*/, const IOOptions& /*options*/,
                    IODebugContext* /*debug*/) override {
    return IOStatus::OK();
  }

 private:
  std::string_view mapping_;
  std::optional<File> file_;
};

/// A file system whose only file is one table.
class OneFile final : public rocksdb::FileSystemWrapper {
 public:
  OneFile(std::string_view mapping, std::optional<File> file)
      : FileSystemWrapper(FileSystem::Default()), mapping_(mapping), file_(std::move(file)) {}

  const char* Name() const override { return "cisdex"; }

  IOStatus GetFileSize(const std::string& /*name*/, const IOOptions& /*options*/,
                       std::uint64_t* size, IODebugContext* /*debug*/) override {
    *size = mapping_.size();
    return IOStatus::OK();
  }

  IOStatus NewRandomAccessFile(const std::string& /*name*/, const rocksdb::FileOptions& /*options*/,
                               std::unique_ptr<rocksdb::FSRandomAccessFile>* result,
                               IODebugContext* /*debug*/) override {
    *result = std::make_unique<Bytes>(mapping_, std::move(file_));
    return IOStatus::OK();
  }

 private:
  std::string_view mapping_;
  std::optional<File> file_;
};

/// A descriptor for streaming, unless the file has been deleted or half of those allowed are taken.
std::optional<File> try_to_open(const std::string& path) {
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  if (descriptors_in_use >= limit.rlim_cur / 2) return std::nullopt;
  try {
    return File::open(path);
  } catch (const IoError&) {
    return std::nullopt;
  }
}

}  // namespace

struct Table::Reader {
  std::unique_ptr<rocksdb::Env> environment;
  std::unique_ptr<rocksdb::SstFileReader> file;
};

Table::Table(const std::string& directory, const FileRecord& record, Access access)
    : path_(directory + '/' + record.name), record_(record), access_(access) {
  try {
    const File file = File::open(path_);
    if (const std::uint64_t size = file.size(); size != record.size) {
      throw_damaged(path_, fmt::format("the file has {} bytes, not {}", size, record.size));
    }
    void* start = ::mmap(nullptr, record.size, PROT_READ, MAP_SHARED, file.descriptor(), 0);
    if (start == MAP_FAILED) throw_io_error(path_, "map");
    mapping_ = {static_cast<const char*>(start), record.size};
  } catch (const IoError&) {
    if (!file_exists(path_)) throw_damaged(path_, "the file is missing");
    throw;
  }
}

Table::~Table() {
  reader_.reset();
  if (access_ == Access::kStreamed) forget_windows(mapping_);
  ::munmap(const_cast<char*>(mapping_.data()), mapping_.size());
}

bool Table::holds(std::string_view value) const {
  return std::less_equal()(mapping_.data(), value.data()) &&
         std::less()(value.data(), mapping_.data() + mapping_.size());
}

void Table::check(const rocksdb::Status& status) const {
  if (status.IsIOError()) throw IoError(status.ToString());
  if (!status.ok()) throw_damaged(path_, status.ToString());
}

Table::Reader& Table::reader() const {
  const std::lock_guard lock(mutex_);
  if (reader_) return *reader_;
  if (access_ == Access::kResident) {
    ::madvise(const_cast<char*>(mapping_.data()), mapping_.size(), MADV_HUGEPAGE);
  }
  if (hex(checksum(mapping_.substr(record_.tail_start()))) != record_.tail_checksum) {
    throw_damaged(path_, "its checksum does not match");
  }
  std::optional<File> file = access_ == Access::kStreamed ? try_to_open(path_) : std::nullopt;
  rocksdb::Options options = table_options();
  options.allow_mmap_reads = true;  // a read need not fill the buffer that it is given
  auto reader = std::make_unique<Reader>();
  reader->environment =
      rocksdb::NewCompositeEnv(std::make_shared<OneFile>(mapping_, std::move(file)));
  options.env = reader->environment.get();
  reader->file = std::make_unique<rocksdb::SstFileReader>(options);
  check(reader->file->Open(record_.name));
  reader_ = std::move(reader);
  return *reader_;
}

std::unique_ptr<rocksdb::Iterator> Table::iterator() const {
  return std::unique_ptr<rocksdb::Iterator>(reader().file->NewIterator(rocksdb::ReadOptions()));
}

void Table::verify() const { check(reader().file->VerifyChecksum()); }

}  // namespace cisdex
