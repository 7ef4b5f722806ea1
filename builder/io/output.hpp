#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "builder/io/hts.hpp"
#include "schema/file.hpp"

namespace cisdex {

/// A file that appears whole or not at all: write to temporary(), then commit(). Without a commit
/// the temporary file is removed and what was at the path stays. A device or pipe is written
/// directly.
class PendingFile {
 public:
  /// Throws InputError if `path` exists, unless `force`.
  PendingFile(std::string path, bool force);
  PendingFile(const PendingFile&) = delete;
  ~PendingFile();

  const std::string& temporary() const { return temporary_; }
  void commit();

 private:
  std::string path_;
  std::string temporary_;
};

/// Sends whatever is still written to `descriptor` nowhere. Closing a BGZF stream adds its end
/// marker, which would make output that was cut short look whole.
void abandon(int descriptor) noexcept;

inline bool names_bgzf(std::string_view path) {
  return path.ends_with(".gz") || path.ends_with(".bgz");
}

/// Where a command's data goes: standard output for "-" or "", otherwise a PendingFile, which is
/// BGZF-compressed if its name ends in .gz or .bgz. Failures throw IoError.
class Output {
 public:
  explicit Output(const std::string& path = "-", bool force = false)
      : Output(path, force, names_bgzf(path)) {}
  /// Compresses or not, whatever the name.
  Output(const std::string& path, bool force, bool compress);
  Output(const Output&) = delete;
  ~Output();

  void write(std::string_view bytes);
  /// Ends the data, and gives the path at which it can be read until commit().
  const std::string& finish();
  /// Must be called for the data to be kept.
  void commit();

 private:
  std::optional<PendingFile> pending_;
  std::optional<File> file_;
  OwnedBgzf compressed_;
  int compressed_descriptor_ = -1;
};

}  // namespace cisdex
