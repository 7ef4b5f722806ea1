#include "store/space_reader.hpp"

#include <rocksdb/iterator.h>

#include <algorithm>

#include "schema/bytes.hpp"

namespace cisdex {
namespace {

bool is_indexed_by_block(Content content) {
  return content != Content::kModel && content != Content::kRsIds && content != Content::kMerges;
}

}  // namespace

SpaceReader::SpaceReader(const Snapshot& snapshot, Space space) : space_(space) {
  const auto found = snapshot.spaces().find(space);
  if (found == snapshot.spaces().end()) return;
  tables_ = &found->second;
  iterators_.resize(tables_->list.size());
  if (snapshot.access() != Access::kStreamed && is_indexed_by_block(space.content)) {
    // calloc's pages cost nothing until they are touched.
    const std::uint64_t blocks = snapshot.layout().block_count();
    std::call_once(tables_->allocated, [&] {
      tables_->found.reset(static_cast<std::uint64_t*>(
          std::calloc(blocks + blocks / kGroupSize + 1, sizeof(std::uint64_t))));
    });
    found_ = tables_->found.get();
    groups_ = found_ + blocks;
  }
}

SpaceReader::SpaceReader(SpaceReader&&) noexcept = default;
SpaceReader::~SpaceReader() = default;

std::size_t SpaceReader::table_from(std::uint64_t index) const {
  const auto last = [](const auto& table) { return table->record().last; };
  return std::ranges::lower_bound(tables_->list, index, {}, last) - tables_->list.begin();
}

std::optional<SpaceReader::Entry> SpaceReader::seek(std::uint64_t index) {
  if (current_ && sought_ <= index && index <= current_->index) return current_;
  if (empty()) return std::nullopt;
  const std::size_t number = table_from(index);
  if (number == tables_->list.size()) return std::nullopt;
  const Table& table = *tables_->list[number];
  std::unique_ptr<rocksdb::Iterator>& iterator = iterators_[number];
  if (!iterator) iterator = table.iterator();

  const bool follows = current_ && index == current_->index + 1 && index > table.record().first;
  current_.reset();
  if (follows) {
    iterator->Next();
  } else {
    iterator->Seek(Key(space_, index).bytes());
  }
  // The catalog promises a key from here on, so the end of the table is damage too.
  if (!iterator->Valid()) {
    table.check(iterator->status());
    table.check(rocksdb::Status::Corruption("keys are missing"));
  }
  sought_ = index;
  current_ = {Key::index_of(iterator->key().ToStringView()), iterator->value().ToStringView()};
  return current_;
}

std::string_view SpaceReader::read(std::uint64_t index) {
  const std::optional<Entry> entry = seek(index);
  const std::string_view value = entry && entry->index == index ? entry->value : "";
  const auto address = reinterpret_cast<std::uint64_t>(value.data());
  if (found_ != nullptr && value.size() <= kMaxSize && address >> (64 - kSizeBits) == 0 &&
      (value.empty() || tables_->list[table_from(index)]->holds(value))) {
    const auto store = [&](std::uint64_t& word, std::uint64_t at) {
      std::atomic_ref(word).store(at << kSizeBits | value.size(), std::memory_order_relaxed);
    };
    store(found_[index], address);
    store(groups_[index / kGroupSize], address - offset_in_group(index, value.size()));
  }
  return value;
}

}  // namespace cisdex
