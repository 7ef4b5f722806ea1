#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "schema/catalog.hpp"

namespace rocksdb {
class SstFileWriter;
class Status;
}  // namespace rocksdb

namespace cisdex {

/// Writes one space's values, in ascending order of index, to a new SST file in a store's
/// directory. Failures throw IoError.
class TableWriter {
 public:
  TableWriter(std::string directory, Space space);
  TableWriter(TableWriter&&) noexcept;
  ~TableWriter();

  /// An empty value is not stored: readers get an empty value for an absent key.
  void put(std::uint64_t index, std::string_view value);

  /// Makes the file durable and adds it to `files`, unless nothing was stored. The next put()
  /// starts another file.
  void finish(std::vector<FileRecord>& files);

 private:
  std::string path() const { return directory_ + '/' + record_.name; }
  void check(const rocksdb::Status& status) const;

  std::string directory_;
  FileRecord record_;
  std::unique_ptr<rocksdb::SstFileWriter> writer_;
};

}  // namespace cisdex
