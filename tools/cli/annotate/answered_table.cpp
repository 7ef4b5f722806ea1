#include "tools/cli/annotate/answered_table.hpp"

#include "schema/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace cisdex::cli {
namespace {

constexpr std::size_t kBufferSize = std::size_t{1} << 18;

}  // namespace

void append_regular_row(std::string_view line, const Fields& fields, const Header& header,
                        std::span<const std::size_t> dropped, std::string& out) {
  const std::string_view separators =
      header.separator == ' ' ? " \t" : std::string_view(&header.separator, 1);
  const auto end_of = [&](std::size_t column) {
    const std::string_view field = fields[column];
    if (field.data() == nullptr) return line.size();  // the row stops before it
    const std::size_t end = field.data() + field.size() - line.data();
    return std::min(line.find_first_of(separators, end), line.size());
  };
  std::size_t from = 0;
  for (const std::size_t column : dropped) {
    out += line.substr(from, end_of(column - 1) - from);
    from = end_of(column);
  }
  out += line.substr(from, end_of(header.names.size() - 1) - from);
  for (std::size_t i = header.names.size() - 1; fields[i].data() == nullptr; --i) {
    if (std::ranges::count(dropped, i) > 0) continue;
    out += header.separator;
    if (header.separator == ' ') out += '.';
  }
}

AnsweredTable::AnsweredTable(const File& lines, std::uint64_t first_line, char separator,
                             std::size_t width, Output& output)
    : lines_(lines),
      buffer_(kBufferSize, '\0'),
      next_line_(first_line),
      separator_(separator),
      output_(output) {
  for (std::size_t i = 0; i < width; ++i) (no_cells_ += separator) += '.';
}

void AnsweredTable::add(std::uint64_t line, const Answer& answer) {
  if (line != line_) {
    write_row();
    line_ = line;
  } else if (!answer.cells.empty() && !cells_.empty()) {
    several_ |= answer.variant != variant_;
    return;
  } else if (answer.outcome >= outcome_) {
    return;
  }
  outcome_ = answer.outcome;
  variant_ = answer.variant;
  cells_ = answer.cells;
  several_ = false;
}

bool AnsweredTable::copy_line() {
  ++next_line_;
  while (true) {
    const std::size_t end = unread_.find('\n');
    text_ += take_until(unread_, '\n');
    if (end != std::string_view::npos) return true;
    unread_ = {buffer_.data(), lines_.read_at(offset_, buffer_)};
    offset_ += unread_.size();
    if (unread_.empty()) return false;
  }
}

void AnsweredTable::write_row() {
  if (line_ == 0) return;
  while (copy_line() && next_line_ <= line_) text_ += '\n';
  const Outcome outcome = several_ ? Outcome::kAmbiguous : outcome_;
  (text_ += several_ || cells_.empty() ? no_cells_ : cells_) += separator_;
  (text_ += outcome == Outcome::kScored ? "." : name_of(outcome)) += '\n';
  ++counts_[static_cast<std::size_t>(outcome)];
  if (text_.size() < kBufferSize) return;
  output_.write(text_);
  text_.clear();
}

std::string AnsweredTable::finish() {
  write_row();
  while (copy_line()) text_ += '\n';
  output_.write(text_);
  std::string summary =
      fmt::format("{}: {} scored", counted(std::reduce(counts_.begin(), counts_.end()), "row"),
                  counts_.front());
  for (std::size_t i = 1; i < counts_.size(); ++i) {
    if (counts_[i] == 0) continue;
    summary += fmt::format(", {} {}", counts_[i], name_of(static_cast<Outcome>(i)));
  }
  return summary;
}

}  // namespace cisdex::cli
