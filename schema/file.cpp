#include "schema/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "cisdex/error.hpp"

namespace cisdex {

void throw_io_error(std::string_view path, std::string_view action) {
  throw IoError(
      fmt::format("{}: cannot {}: {}", path, action, std::generic_category().message(errno)));
}

bool file_exists(const std::string& path) {
  if (::access(path.c_str(), F_OK) == 0) return true;
  if (errno != ENOENT && errno != ENOTDIR) throw_io_error(path, "open");
  return false;
}

File::File(int descriptor, std::string path, std::string_view action)
    : descriptor_(descriptor), path_(std::move(path)) {
  if (descriptor_ < 0) throw_io_error(path_, action);
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

File File::open(const std::string& path) {
  return {::open(path.c_str(), O_RDONLY | O_CLOEXEC), path, "open"};
}

File File::create(const std::string& path) {
  return {::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), path, "create"};
}

File File::temporary(const std::string& directory) {
  std::string path = directory + "/cisdex-XXXXXX";
  File file(::mkostemp(path.data(), O_CLOEXEC), "a temporary file in " + directory, "create");
  ::unlink(path.c_str());
  return file;
}

File File::duplicate(int descriptor, std::string name) {
  return {::fcntl(descriptor, F_DUPFD_CLOEXEC, 0), std::move(name), "open"};
}

std::uint64_t File::size() const {
  struct stat status {};
  if (::fstat(descriptor_, &status) != 0) throw_io_error(path_, "read");
  return status.st_size;
}

std::size_t File::read_at(std::uint64_t offset, std::span<char> buffer) const {
  std::size_t done = 0;
  while (done < buffer.size()) {
    const ssize_t size = ::pread(descriptor_, buffer.data() + done, buffer.size() - done,
                                 static_cast<off_t>(offset + done));
    if (size == 0) break;
    if (size < 0 && errno != EINTR) throw_io_error(path_, "read");
    if (size > 0) done += size;
  }
  return done;
}

std::string File::read_all() const {
  std::string bytes(size(), '\0');
  bytes.resize(read_at(0, bytes));
  return bytes;
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t size = ::write(descriptor_, bytes.data(), bytes.size());
    if (size < 0 && errno != EINTR) throw_io_error(path_, "write");
    if (size > 0) bytes.remove_prefix(size);
  }
}

void File::write_at(std::uint64_t offset, std::string_view bytes) const {
  if (::lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0) throw_io_error(path_, "seek");
  write(bytes);
}

void File::sync() const {
  if (::fsync(descriptor_) != 0) throw_io_error(path_, "write");
}

}  // namespace cisdex
