#pragma once

#include <cstdlib>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "cisdex/access.hpp"
#include "schema/catalog.hpp"
#include "store/table.hpp"

namespace cisdex {

/// A store as it was when opened; later changes to its directory do not reach it. Thread-safe, and
/// it never writes or locks. Read it through SpaceReader.
class Snapshot {
 public:
  /// The tables of one space, in order.
  struct Tables {
    std::vector<std::unique_ptr<Table>> list;
    /// Unless streamed, where each block that has been read lies; see SpaceReader.
    mutable std::unique_ptr<std::uint64_t, decltype(&std::free)> found{nullptr, std::free};
    mutable std::once_flag allocated;
  };

  /// The published store, which may be a shard. Throws InputError, IoError or CorruptError.
  static std::shared_ptr<const Snapshot> open(const std::string& directory, Access access);
  /// The files that `catalog` lists, published or not.
  Snapshot(std::string directory, Catalog catalog, Access access);

  const std::string& directory() const { return directory_; }
  const Catalog& catalog() const { return catalog_; }
  const Layout& layout() const { return layout_; }
  Access access() const { return access_; }
  const std::map<Space, Tables>& spaces() const { return spaces_; }

  /// Throws InputError if this is only one shard of a store.
  void require_whole() const;

 private:
  std::string directory_;
  Catalog catalog_;
  Layout layout_;
  Access access_;
  std::map<Space, Tables> spaces_;
};

}  // namespace cisdex
