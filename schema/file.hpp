#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace cisdex {

/// Throws an IoError made of `path`, the `action` that failed and errno's text.
[[noreturn]] void throw_io_error(std::string_view path, std::string_view action);

/// Throws an IoError if there is no telling, as in a directory that is closed to this user.
bool file_exists(const std::string& path);

/// An open file descriptor that it owns. Every failure throws an IoError that names the file.
class File {
 public:
  static File open(const std::string& path);
  /// Creates or empties `path`.
  static File create(const std::string& path);
  /// A file in `directory` without a name, so nothing is left however the process ends.
  static File temporary(const std::string& directory);
  /// A copy of a descriptor that is already open, called `name` in messages.
  static File duplicate(int descriptor, std::string name);

  File(File&& other) noexcept
      : descriptor_(std::exchange(other.descriptor_, -1)), path_(std::move(other.path_)) {}
  File& operator=(File&&) = delete;
  ~File();

  int descriptor() const { return descriptor_; }
  /// Hands the descriptor to the caller.
  int release() { return std::exchange(descriptor_, -1); }
  const std::string& path() const { return path_; }
  std::uint64_t size() const;

  /// Fills `buffer` unless the file ends first, and returns the bytes read. Thread-safe.
  std::size_t read_at(std::uint64_t offset, std::span<char> buffer) const;
  std::string read_all() const;
  void write(std::string_view bytes) const;
  void write_at(std::uint64_t offset, std::string_view bytes) const;
  void sync() const;

 private:
  File(int descriptor, std::string path, std::string_view action);

  int descriptor_;
  std::string path_;
};

}  // namespace cisdex
