#include "builder/build/id_index.hpp"

#include <algorithm>

#include "builder/io/rs_merges.hpp"
#include "builder/util/external_sort.hpp"
#include "builder/util/pipeline.hpp"
#include "schema/blocks/id_block.hpp"
#include "store/readers.hpp"
#include "store/table_writer.hpp"

namespace cisdex {
namespace {

constexpr std::size_t kPairsPerBlock = 256;
constexpr std::uint64_t kBlocksPerJob = 1024;

/// Collects pairs in any order and writes them as IdBlocks.
class IdTable {
 public:
  explicit IdTable(const std::string& directory) : directory_(directory), sorter_(directory) {}

  void add(RsId id, std::uint64_t value) {
    bytes_.clear();
    ByteWriter(bytes_).varint(value);
    sorter_.add(id.number, bytes_);
  }

  void write(Content content, std::vector<FileRecord>& files) {
    TableWriter table(directory_, {content});
    IdBlock block;
    const auto flush = [&] {
      if (!block.ids.empty()) table.put(block.ids.back(), block.encode());
      block = {};
    };
    sorter_.drain([&](std::uint64_t key, std::string_view bytes) {
      const auto id = static_cast<std::int64_t>(key);
      const auto value = static_cast<std::int64_t>(ByteReader(bytes).varint());
      const bool same_id = !block.ids.empty() && block.ids.back() == id;
      if (same_id && block.values.back() == value) return;
      if (!same_id && block.ids.size() >= kPairsPerBlock) flush();
      block.ids.push_back(id);
      block.values.push_back(value);
    });
    flush();
    table.finish(files);
  }

 private:
  const std::string& directory_;
  ExternalSorter sorter_;
  std::string bytes_;
};

struct Job {
  std::uint64_t first_block = 0;
  std::vector<std::pair<RsId, std::uint64_t>> places;
};

void collect_places(const Snapshot& snapshot, Job& job) {
  job.places.clear();
  SpaceReader reader(snapshot, {Content::kKnown});
  IdReader ids(snapshot);
  for (auto entry = reader.seek(job.first_block);
       entry && entry->index < job.first_block + kBlocksPerJob;
       entry = reader.seek(entry->index + 1)) {
    const KnownBlock block(entry->value, snapshot.layout().region(entry->index));
    for (std::size_t i = 0; i < block.size(); ++i) {
      const std::uint64_t place = entry->index * kBlockSize + block.position(i) % kBlockSize;
      for (const RsId id : block[i].rs_ids()) job.places.emplace_back(ids.current(id), place);
    }
  }
}

}  // namespace

void write_merges(std::span<const std::string> paths, const std::string& directory,
                  Catalog& catalog) {
  IdTable table(directory);
  for (const std::string& path : paths) {
    read_rs_merges(path, [&](RsId retired, RsId newer) { table.add(retired, newer.number); });
  }
  table.write(Content::kMerges, catalog.files);
}

void write_id_index(const std::string& directory, Catalog& catalog, Reporter& reporter) {
  const Snapshot snapshot(directory, catalog, Access::kStreamed);
  const std::uint64_t blocks = snapshot.layout().block_count();
  SpaceReader known(snapshot, {Content::kKnown});
  IdTable table(directory);
  std::uint64_t next = 0;
  run_pipeline<Job>(
      [&](Job& job) {
        const auto entry = known.seek(next);
        if (!entry) return false;
        job.first_block = entry->index;
        next = entry->index + kBlocksPerJob;
        return true;
      },
      [&](Job& job) { collect_places(snapshot, job); },
      [&](const Job& job) {
        for (const auto& [id, place] : job.places) table.add(id, place);
        reporter.progress("Indexing rsIDs", job.first_block, blocks);
      });
  table.write(Content::kRsIds, catalog.files);
}

}  // namespace cisdex
