#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "schema/file.hpp"

namespace cisdex {

/// Sorts any number of records by a 64-bit key in bounded memory, spilling sorted runs to a
/// nameless file. Records with equal keys keep the order in which they were added.
class ExternalSorter {
 public:
  explicit ExternalSorter(std::string directory, std::size_t memory = std::size_t{64} << 20)
      : directory_(std::move(directory)), memory_(memory) {}

  void add(std::uint64_t key, std::string_view bytes);
  std::uint64_t size() const { return size_; }

  /// Calls `visit(key, bytes)` for each record in order. Call it once, after the last add().
  void drain(const std::function<void(std::uint64_t, std::string_view)>& visit);

 private:
  struct Entry {
    std::uint64_t key;
    std::uint32_t offset;
    std::uint32_t size;
  };

  void sort();
  void spill();

  std::string directory_;
  std::size_t memory_;
  std::uint64_t size_ = 0;
  std::vector<Entry> entries_;
  std::string bytes_;
  std::optional<File> file_;
  std::vector<std::uint64_t> run_ends_;
};

}  // namespace cisdex
