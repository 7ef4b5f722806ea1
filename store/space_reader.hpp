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

  /// The value if it has been read before and is still at hand; otherwise a null view.
  std::string_view remembered(std::uint64_t index) const {
    if (found_ == nullptr) return {};
    const std::uint64_t found = std::atomic_ref(found_[index]).load(std::memory_order_relaxed);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return {reinterpret_cast<const char*>(found >> kSizeBits), found & kMaxSize};
  }

  /// The first entry whose index is at least `index`.
  std::optional<Entry> seek(std::uint64_t index);

 private:
  // A remembered value is its address above its size.
  static constexpr int kSizeBits = 16;
  static constexpr std::uint64_t kMaxSize = (1 << kSizeBits) - 1;

  std::string_view read(std::uint64_t index);
  std::size_t table_from(std::uint64_t index) const;

  Space space_;
  const Snapshot::Tables* tables_ = nullptr;
  std::uint64_t* found_ = nullptr;
  std::vector<std::unique_ptr<rocksdb::Iterator>> iterators_;
  // The last seek, which also answers any index from `sought_` to its entry's.
  std::uint64_t sought_ = 0;
  std::optional<Entry> current_;
};

}  // namespace cisdex
