#include "builder/io/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "builder/util/pipeline.hpp"
#include "schema/limits.hpp"

namespace cisdex {
namespace {

constexpr std::size_t kReadSize = std::size_t{1} << 16;
constexpr std::size_t kNone = std::string::npos;

void unify_line_ends(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == kNone) return;
  for (std::size_t i = kept; i < text.size(); ++i) {
    if (text[i] != '\r') {
      text[kept++] = text[i];
    } else if (text[i + 1] != '\n') {
      text[kept++] = '\n';
    }
  }
  text.resize(kept);
}

/// The length of the whole lines in `text`, looking no further back than `from`. A CR at the very
/// end does not count, since an LF may follow.
std::size_t whole_lines(std::string_view text, std::size_t from) {
  if (text.ends_with('\r')) text.remove_suffix(1);
  for (std::size_t end = text.size(); end > from; --end) {
    if (text[end - 1] == '\n' || text[end - 1] == '\r') return end;
  }
  return 0;
}

std::uint64_t count_lines(std::string_view text) {
  std::uint64_t count = 0;
  // Byte-wide sums over short runs vectorise far better than one wide sum.
  for (; !text.empty(); text.remove_prefix(std::min<std::size_t>(text.size(), 240))) {
    std::uint8_t in_run = 0;
    for (const char c : text.substr(0, 240)) in_run += c == '\n' ? 1 : 0;
    count += in_run;
  }
  return count;
}

}  // namespace

void fail_at(std::string_view path, std::uint64_t line, std::string_view cause) {
  throw InputError(line == 0 ? fmt::format("{}: {}", path, cause)
                             : fmt::format("{}:{}: {}", path, line, cause));
}

TextFile::TextFile(OwnedStream stream, const std::string& path)
    : path_(path == "-" ? "standard input" : path), file_(open_bgzf(std::move(stream), path_)) {}

void TextFile::use_threads() {
  if (thread_count() > 1 && !ended_ && file_->mt == nullptr && !file_->is_gzip) {
    bgzf_mt(file_.get(), static_cast<int>(thread_count()), 0);
  }
}

bool TextFile::read(std::string& text) {
  text = partial_line_;
  std::size_t whole = 0;
  while (whole == 0 && !ended_) {
    const std::size_t old_size = text.size();
    if (old_size > kMaxLineLength) {
      fail_at(path_, line_number_ + 1,
              fmt::format("the line is longer than the limit of {} bytes", kMaxLineLength));
    }
    text.resize(old_size + kReadSize);
    const ssize_t size = bgzf_read(file_.get(), text.data() + old_size, kReadSize);
    if (size < 0) fail_at(path_, 0, "the compressed data is truncated or damaged");
    text.resize(old_size + size);
    if (text.find('\0', old_size) != kNone) {
      fail_at(path_, 0, "is binary or UTF-16, not text; save it as UTF-8, plain or gzipped");
    }
    ended_ = static_cast<std::size_t>(size) < kReadSize;
    if (ended_) require_complete(*file_, path_);
    whole = whole_lines(text, old_size);
  }
  if (ended_) whole = text.size();
  partial_line_.assign(text, whole);
  text.resize(whole);
  if (!std::exchange(started_, true) && text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  unify_line_ends(text);
  if (!text.empty() && text.back() != '\n') text.push_back('\n');
  return !text.empty();
}

bool TextFile::next(std::string_view& line) {
  if (offset_ == buffer_.size()) {
    offset_ = 0;
    if (!read(buffer_)) return false;
  }
  previous_offset_ = offset_;
  offset_ = buffer_.find('\n', offset_) + 1;
  line = std::string_view(buffer_).substr(previous_offset_, offset_ - previous_offset_ - 1);
  ++line_number_;
  return true;
}

void TextFile::put_back() {
  offset_ = previous_offset_;
  --line_number_;
}

bool TextFile::next(Lines& lines) {
  if (offset_ < buffer_.size()) {
    lines.text.assign(buffer_, offset_);
    offset_ = buffer_.size();
  } else if (!read(lines.text)) {
    return false;
  }
  lines.first_line = line_number_ + 1;
  line_number_ += count_lines(lines.text);
  return true;
}

}  // namespace cisdex
