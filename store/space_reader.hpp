#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "store/snapshot.hpp"

namespace cisdex {

/// Reads one space of a snapshot, which must outlive it. One per thread. A value lasts until the
/// next read, has passed its checksum, and is empty if absent. Damage throws CorruptError.
class SpaceReader {
 public:
  struct Entry {
    std::uint64_t index = 0;
    std::string_view value;
  };

  SpaceReader(const Snapshot& snapshot, Space space);
  SpaceReader(SpaceReader&&) noexcept;
  ~SpaceReader();

  /// Whether the store has no value at all in this space.
  bool empty() const { return tables_ == nullptr; }

  /// For a space that is indexed by block, `index` must be one of the layout's.
  std::string_view get(std::uint64_t index) {
    const std::string_view value = remembered(index);
    return value.data() != nullptr ? value : read(index);
  }

  /// Starts to fetch a block's first bytes and those `part` kBlockSize-ths of the way through it,
  /// if it has been read before, so that the cache misses of several blocks overlap.
  void prefetch(std::uint64_t index, Position part) const {
    const std::string_view bytes = remembered(index);
    __builtin_prefetch(bytes.data());
    __builtin_prefetch(bytes.data() + bytes.size() * part / kBlockSize);
  }
  /// The same from a guess at where the block is. Its own entry in `found_` is mostly a cache miss
  /// too, and meanwhile this sets the processor to translating the address.
  void prefetch_near(std::uint64_t index, Position part) const {
    if (found_ == nullptr) return;
    __builtin_prefetch(&found_[index]);
    const std::uint64_t group = load(groups_[index / kGroupSize]);
    const std::uint64_t size = group & kMaxSize;
    const std::uint64_t address = (group >> kSizeBits) + offset_in_group(index, size);
    __builtin_prefetch(pointer(address + size * part / kBlockSize));
  }

  /// The first entry whose index is at least `index`.
  std::optional<Entry> seek(std::uint64_t index);

 private:
  // A remembered value is its address above its size.
  static constexpr int kSizeBits = 16;
  static constexpr std::uint64_t kMaxSize = (1 << kSizeBits) - 1;

  // A group of blocks remembers where its first would be, if all were like the one last read.
  static constexpr std::uint64_t kGroupSize = 64;
  static std::uint64_t offset_in_group(std::uint64_t index, std::uint64_t size) {
    const std::uint64_t framing = size > 2048 ? 40 : 10;  // of a value in an SST file, roughly
    return index % kGroupSize * (size + framing);
  }

  static std::uint64_t load(std::uint64_t& word) {
    return std::atomic_ref(word).load(std::memory_order_relaxed);
  }
  static const char* pointer(std::uint64_t address) {
    return reinterpret_cast<const char*>(address);  // NOLINT(performance-no-int-to-ptr)
  }
  /// The value if it has been read before and is still at hand; otherwise a null view.
  std::string_view remembered(std::uint64_t index) const {
    const std::uint64_t found = found_ == nullptr ? 0 : load(found_[index]);
    return {pointer(found >> kSizeBits), found & kMaxSize};
  }
  std::string_view read(std::uint64_t index);
  std::size_t table_from(std::uint64_t index) const;

  Space space_;
  const Snapshot::Tables* tables_ = nullptr;
  std::uint64_t* found_ = nullptr;
  std::uint64_t* groups_ = nullptr;
  std::vector<std::unique_ptr<rocksdb::Iterator>> iterators_;
  // The last seek, which also answers any index from `sought_` to its entry's.
  std::uint64_t sought_ = 0;
  std::optional<Entry> current_;
};

}  // namespace cisdex
