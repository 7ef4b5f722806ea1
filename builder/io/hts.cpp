#include "builder/io/hts.hpp"

#include <unistd.h>

#include <filesystem>

#include "cisdex/error.hpp"
#include "schema/file.hpp"

namespace cisdex {

OwnedStream open_stream(const std::string& path) {
  if (std::filesystem::is_directory(path)) throw IoError(path + ": is a directory, not a file");
  File file = path == "-" ? File::duplicate(STDIN_FILENO, path) : File::open(path);
  OwnedStream stream(hdopen(file.descriptor(), "r"));
  if (!stream) throw_io_error(path, "open");
  file.release();
  return stream;
}

OwnedBgzf open_bgzf(OwnedStream stream, const std::string& path) {
  OwnedBgzf file(bgzf_hopen(stream.get(), "r"));
  if (!file) throw InputError(path + ": cannot be read as plain or gzip-compressed data");
  static_cast<void>(stream.release());  // NOLINT(bugprone-unused-return-value): `file` owns it
  return file;
}

void require_complete(const BGZF& file, const std::string& path) {
  if (file.is_compressed && !file.is_gzip && (file.no_eof_block || !file.last_block_eof)) {
    throw InputError(path + ": the file is truncated: its BGZF end marker is missing");
  }
}

}  // namespace cisdex
