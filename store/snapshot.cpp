#include "store/snapshot.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cisdex/error.hpp"
#include "store/head.hpp"

namespace cisdex {

std::shared_ptr<const Snapshot> Snapshot::open(const std::string& directory, Access access) {
  for (Head head = Head::published(directory);;) {
    try {
      return std::make_shared<const Snapshot>(directory, head.catalog(directory), access);
    } catch (const Error&) {
      // A writer may have published, and deleted the old files, since we read the head.
      Head current = Head::published(directory);
      if (current == head) throw;
      head = std::move(current);
    }
  }
}

Snapshot::Snapshot(std::string directory, Catalog catalog, Access access)
    : directory_(std::move(directory)),
      catalog_(std::move(catalog)),
      layout_(catalog_.contigs),
      access_(access) {
  for (const FileRecord& file : catalog_.files) {
    spaces_[file.space].list.push_back(std::make_unique<Table>(directory_, file, access));
  }
  for (auto& space : spaces_) {
    std::ranges::sort(space.second.list, {},
                      [](const auto& table) { return table->record().first; });
  }
}

void Snapshot::require_whole() const {
  if (catalog_.shard_count == 1) return;
  throw InputError(fmt::format("{}: is only shard {}/{}; join the shards with cisdex merge first",
                               directory_, catalog_.shard, catalog_.shard_count));
}

}  // namespace cisdex
