#pragma once

// Working through an ExternalSorter's records on all threads.

#include <tbb/parallel_for.h>
#include <tbb/task_group.h>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "builder/util/external_sort.hpp"
#include "builder/util/pipeline.hpp"

namespace cisdex {

/// Keyed records in memory, in the order added.
class Records {
 public:
  /// Starts a record. Its bytes are whatever is appended to the result before the next add().
  std::string& add(std::uint64_t key) {
    starts_.push_back({key, bytes_.size()});
    return bytes_;
  }
  std::size_t bytes() const { return bytes_.size(); }

  /// Calls `visit(key, bytes)` for each, and forgets them all.
  template <typename Visit>
  void drain(Visit&& visit) {
    for (std::size_t i = 0; i < starts_.size(); ++i) {
      const std::size_t end = i + 1 < starts_.size() ? starts_[i + 1].offset : bytes_.size();
      visit(starts_[i].key, std::string_view(bytes_).substr(0, end).substr(starts_[i].offset));
    }
    starts_.clear();
    bytes_.clear();
  }
  void move_to(ExternalSorter& sorter) {
    drain([&](std::uint64_t key, std::string_view bytes) { sorter.add(key, bytes); });
  }

 private:
  struct Start {
    std::uint64_t key;
    std::size_t offset;
  };

  std::vector<Start> starts_;
  std::string bytes_;
};

/// Deals the records of `sorter`, which drains as an ExternalSorter does, into the member `records`
/// of a few reused Jobs, in order and never parting those of one key. Calls `work(job)` on all
/// threads, and then `finish(job)` one at a time and in order. A job may be empty.
template <typename Job, typename Sorter, typename Work, typename Finish>
void work_through(Sorter& sorter, Work work, Finish finish) {
  constexpr std::size_t kBytesPerJob = std::size_t{1} << 18;
  const std::size_t round_size = 4 * thread_count();
  // One round is dealt while the other is worked on.
  std::array<std::vector<Job>, 2> rounds{std::vector<Job>(round_size),
                                         std::vector<Job>(round_size)};
  std::size_t dealt = 0;
  tbb::task_group running;
  const auto start = [&](std::vector<Job>& round) {
    running.wait();
    running.run([&] {
      tbb::parallel_for(std::size_t{0}, round_size, [&](std::size_t i) { work(round[i]); });
      for (Job& job : round) finish(job);
    });
  };
  const auto round = [&]() -> std::vector<Job>& { return rounds[dealt / round_size % 2]; };
  std::uint64_t last_key = 0;
  sorter.drain([&](std::uint64_t key, std::string_view bytes) {
    if (key != last_key && round()[dealt % round_size].records.bytes() >= kBytesPerJob) {
      if (dealt % round_size == round_size - 1) start(round());
      ++dealt;
    }
    round()[dealt % round_size].records.add(last_key = key) += bytes;
  });
  start(round());
  running.wait();
}

}  // namespace cisdex
