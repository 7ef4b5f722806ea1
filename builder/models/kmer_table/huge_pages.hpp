#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>

namespace cisdex {

/// An array of zeros for a large table that is read at random. It asks for huge pages, since on
/// small ones most reads would also miss the address cache.
template <typename T>
class HugeArray {
 public:
  explicit HugeArray(std::size_t size) {
    constexpr std::size_t kHugePage = std::size_t{2} << 20;
    const std::size_t bytes = (size * sizeof(T) / kHugePage + 1) * kHugePage;
    values_.reset(static_cast<T*>(std::aligned_alloc(kHugePage, bytes)));
    if (!values_) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    madvise(values_.get(), bytes, MADV_HUGEPAGE);
#endif
    std::fill_n(values_.get(), size, T{});
  }

  T& operator[](std::size_t i) { return values_.get()[i]; }
  const T& operator[](std::size_t i) const { return values_.get()[i]; }

 private:
  struct Free {
    void operator()(T* values) const { std::free(values); }
  };

  std::unique_ptr<T, Free> values_;
};

}  // namespace cisdex
