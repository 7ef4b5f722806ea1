#include "builder/io/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>

#include "builder/util/pipeline.hpp"
#include "cisdex/error.hpp"

namespace cisdex {

namespace fs = std::filesystem;

PendingFile::PendingFile(std::string path, bool force) : path_(std::move(path)), temporary_(path_) {
  const fs::file_status status = fs::status(path_);
  if (fs::is_directory(status)) throw InputError(path_ + ": is a directory, not a file");
  if (fs::is_other(status)) return;
  if (fs::exists(status)) {
    if (!force) throw InputError(path_ + ": already exists; use --force to replace it");
    path_ = fs::canonical(path_);
  }
  temporary_ = fmt::format("{}.{}.partial", path_, ::getpid());
  File::create(temporary_);
}

PendingFile::~PendingFile() {
  if (temporary_ != path_) ::unlink(temporary_.c_str());
}

void PendingFile::commit() {
  if (temporary_ == path_) return;
  File::open(temporary_).sync();
  if (std::rename(temporary_.c_str(), path_.c_str()) != 0) throw_io_error(path_, "write");
  temporary_ = path_;
}

void abandon(int descriptor) noexcept {
  const int nowhere = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
  ::dup2(nowhere, descriptor);
  ::close(nowhere);
}

Output::Output(const std::string& path, bool force, bool compress) {
  if (path.empty() || path == "-") {
    file_.emplace(File::duplicate(STDOUT_FILENO, "standard output"));
    // If it is a pipe, a larger one saves most of the switches between us and its reader.
    ::fcntl(STDOUT_FILENO, F_SETPIPE_SZ, 1 << 20);
  } else {
    pending_.emplace(path, force);
    file_.emplace(File::duplicate(File::create(pending_->temporary()).descriptor(), path));
  }
  if (compress) {
    compressed_descriptor_ = File::duplicate(file_->descriptor(), path).release();
    // Level 4 takes half the time of the default, for about 4% more bytes.
    compressed_.reset(bgzf_dopen(compressed_descriptor_, "w4"));
    if (!compressed_) throw_io_error(path, "write");
    if (thread_count() > 1) bgzf_mt(compressed_.get(), static_cast<int>(thread_count()), 0);
  }
}

Output::~Output() {
  if (compressed_) abandon(compressed_descriptor_);
}

void Output::write(std::string_view bytes) {
  if (!compressed_) {
    file_->write(bytes);
  } else if (bgzf_write(compressed_.get(), bytes.data(), bytes.size()) < 0) {
    throw IoError(file_->path() + ": cannot write; is the disk full?");
  }
}

const std::string& Output::finish() {
  if (compressed_ && bgzf_close(compressed_.release()) != 0) {
    throw IoError(file_->path() + ": cannot write; is the disk full?");
  }
  return pending_ ? pending_->temporary() : file_->path();
}

void Output::commit() {
  finish();
  if (pending_) pending_->commit();
}

}  // namespace cisdex
