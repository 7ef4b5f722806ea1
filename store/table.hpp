#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "cisdex/access.hpp"
#include "schema/catalog.hpp"

namespace rocksdb {
class Iterator;
class Status;
}  // namespace rocksdb

namespace cisdex {

/// One SST file of an open store. Thread-safe.
///
/// The file is mapped at once, which takes no descriptor and keeps it readable even if a writer
/// deletes it. RocksDB opens it only when it is first read.
class Table {
 public:
  /// Throws CorruptError if the file is missing or has the wrong size.
  Table(const std::string& directory, const FileRecord& record, Access access);
  Table(const Table&) = delete;
  ~Table();

  const FileRecord& record() const { return record_; }
  /// Whether `value` lies in the mapping, and so lasts as long as this object.
  bool holds(std::string_view value) const;

  std::unique_ptr<rocksdb::Iterator> iterator() const;
  /// Throws CorruptError or IoError unless `status` is OK.
  void check(const rocksdb::Status& status) const;
  /// Checks every checksum in the file.
  void verify() const;

 private:
  struct Reader;
  Reader& reader() const;

  std::string path_;
  const FileRecord& record_;
  Access access_;
  std::string_view mapping_;
  mutable std::mutex mutex_;
  mutable std::unique_ptr<Reader> reader_;
};

}  // namespace cisdex
