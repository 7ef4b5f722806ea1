#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "builder/io/hts.hpp"
#include "cisdex/error.hpp"
#include "schema/text.hpp"

namespace cisdex {

/// Throws an InputError that reads "path:line: cause".
[[noreturn]] void fail_at(std::string_view path, std::uint64_t line, std::string_view cause);

/// Runs `work`, and adds the file and line to any InputError that it throws.
template <typename Work>
decltype(auto) at_line(std::string_view path, std::uint64_t line, Work&& work) {
  try {
    return work();
  } catch (const InputError& error) {
    fail_at(path, line, error.what());
  }
}

/// Whole lines, each ending in '\n': the unit in which text is handed to threads.
struct Lines {
  std::string text;
  std::uint64_t first_line = 1;

  /// Calls `visit(line)` for each, adding the file and line to any InputError that it throws.
  template <typename Visit>
  void for_each(std::string_view path, Visit&& visit) const {
    std::uint64_t number = first_line;
    for (std::string_view rest = text; !rest.empty(); ++number) {
      at_line(path, number, [&] { visit(take_until(rest, '\n')); });
    }
  }
};

/// The one reader of text: plain, gzip or BGZF, from a file or from "-". It drops a byte-order
/// mark, takes CRLF and CR as line ends, and throws InputError for truncated or binary data.
class TextFile {
 public:
  explicit TextFile(const std::string& path) : TextFile(open_stream(path), path) {}
  TextFile(OwnedStream stream, const std::string& path);

  /// The next line, without its end; false after the last. The view lasts until the next read.
  bool next(std::string_view& line);
  /// Makes the line just read the next one again.
  void put_back();
  /// The next few hundred kilobytes of lines; false after the last. May follow next().
  bool next(Lines& lines);

  /// Decompresses BGZF on all threads from here on; worth it for large files.
  void use_threads();

  /// The name for messages.
  const std::string& path() const { return path_; }
  /// Of the line last read, from 1.
  std::uint64_t line_number() const { return line_number_; }
  [[noreturn]] void fail(std::string_view cause) const { fail_at(path_, line_number_, cause); }

 private:
  /// Replaces `text` with more whole lines.
  bool read(std::string& text);

  std::string path_;
  OwnedBgzf file_;
  std::string buffer_;
  std::string partial_line_;
  std::size_t offset_ = 0;
  std::size_t previous_offset_ = 0;
  std::uint64_t line_number_ = 0;
  bool started_ = false;
  bool ended_ = false;
};

}  // namespace cisdex
