#include "store/hot_windows.hpp"

#include <sys/mman.h>

#include <array>
#include <atomic>
#include <mutex>

namespace cisdex {
namespace {

constexpr std::uint64_t kWindowSize = std::uint64_t{2} << 20;
/// Scattered reads seldom come back to one window this often before they meet another in its slot.
constexpr int kReadsToBeHot = 12;

struct Slot {
  std::atomic<const char*> hot = nullptr;
  std::atomic<int> reads = 0;  // of the candidate, with no other read in between
  // The rest is under the mutex.
  std::size_t hot_size = 0;
  const char* mapping = nullptr;
  const char* candidate = nullptr;
};

std::mutex mutex;
std::array<Slot, 61> slots;  // a prime, so that files read in step do not keep meeting

}  // namespace

bool is_hot(std::string_view mapping, std::uint64_t offset) {
  if (offset >= mapping.size()) return false;
  const std::string_view window = mapping.substr(offset / kWindowSize * kWindowSize, kWindowSize);
  Slot& slot = slots[reinterpret_cast<std::uintptr_t>(window.data()) / kWindowSize % slots.size()];
  if (slot.hot.load(std::memory_order_relaxed) == window.data()) {
    if (slot.reads != 0) slot.reads = 0;
    return true;
  }

  const std::unique_lock lock(mutex, std::try_to_lock);
  if (!lock) return false;
  slot.reads = slot.candidate == window.data() ? slot.reads + 1 : 1;
  slot.candidate = window.data();
  if (slot.reads < kReadsToBeHot) return false;
  // A reader that still points into the old window only faults its page in again.
  if (const char* old = slot.hot.exchange(window.data())) {
    ::madvise(const_cast<char*>(old), slot.hot_size, MADV_DONTNEED);
  }
  slot.hot_size = window.size();
  slot.mapping = mapping.data();
  return true;
}

void forget_windows(std::string_view mapping) {
  const std::lock_guard lock(mutex);
  for (Slot& slot : slots) {
    if (slot.mapping == mapping.data()) slot.hot = nullptr;
  }
}

}  // namespace cisdex
