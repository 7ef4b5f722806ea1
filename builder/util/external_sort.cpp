#include "builder/util/external_sort.hpp"

#include <tbb/parallel_sort.h>

#include <queue>
#include <tuple>

#include "schema/bytes.hpp"

namespace cisdex {
namespace {

/// Runs are written in frames of whole records, about this large, each after its size.
constexpr std::size_t kFrameSize = std::size_t{1} << 16;

class Run {
 public:
  Run(const File& file, std::uint64_t begin, std::uint64_t end)
      : file_(&file), offset_(begin), end_(end) {}

  bool next() {
    if (in_.empty()) {
      if (offset_ == end_) return false;
      read(sizeof(std::uint64_t));
      read(ByteReader(frame_).fixed<std::uint64_t>());
      in_ = ByteReader(frame_);
    }
    key += in_.varint();
    bytes = in_.text();
    return true;
  }

  std::uint64_t key = 0;
  std::string_view bytes;

 private:
  void read(std::size_t size) {
    frame_.resize(size);
    offset_ += file_->read_at(offset_, frame_);
  }

  const File* file_;
  std::uint64_t offset_;
  std::uint64_t end_;
  std::string frame_;
  ByteReader in_{{}};
};

}  // namespace

void ExternalSorter::add(std::uint64_t key, std::string_view bytes) {
  if (entries_.size() * sizeof(Entry) + bytes_.size() >= memory_) spill();
  entries_.push_back(
      {key, static_cast<std::uint32_t>(bytes_.size()), static_cast<std::uint32_t>(bytes.size())});
  bytes_ += bytes;
  ++size_;
}

void ExternalSorter::sort() {
  tbb::parallel_sort(entries_, [](const Entry& a, const Entry& b) {
    return std::tie(a.key, a.offset, a.size) < std::tie(b.key, b.offset, b.size);
  });
}

void ExternalSorter::spill() {
  sort();
  if (!file_) file_.emplace(File::temporary(directory_));
  std::string frame;
  ByteWriter out(frame);
  std::uint64_t key = 0;
  for (const Entry& entry : entries_) {
    out.varint(entry.key - std::exchange(key, entry.key));
    out.text({bytes_.data() + entry.offset, entry.size});
    if (frame.size() < kFrameSize && &entry != &entries_.back()) continue;
    std::string size;
    ByteWriter(size).fixed<std::uint64_t>(frame.size());
    file_->write(size + frame);
    frame.clear();
  }
  run_ends_.push_back(file_->size());
  entries_.clear();
  bytes_.clear();
}

void ExternalSorter::drain(const std::function<void(std::uint64_t, std::string_view)>& visit) {
  if (!file_) {
    sort();
    for (const Entry& entry : entries_)
      visit(entry.key, {bytes_.data() + entry.offset, entry.size});
    return;
  }
  spill();
  entries_.shrink_to_fit();
  bytes_.shrink_to_fit();
  std::vector<Run> runs;
  for (const std::uint64_t end : run_ends_) {
    runs.emplace_back(*file_, runs.empty() ? 0 : run_ends_[runs.size() - 1], end);
  }
  using Head = std::pair<std::uint64_t, std::size_t>;
  std::priority_queue<Head, std::vector<Head>, std::greater<>> heads;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (runs[i].next()) heads.emplace(runs[i].key, i);
  }
  while (!heads.empty()) {
    const std::size_t index = heads.top().second;
    heads.pop();
    Run& run = runs[index];
    bool more = true;
    // Input is mostly sorted already, so one run often stays ahead of the others.
    while (more && (heads.empty() || Head(run.key, index) < heads.top())) {
      visit(run.key, run.bytes);
      more = run.next();
    }
    if (more) heads.emplace(run.key, index);
  }
}

}  // namespace cisdex
