#include "tools/cli/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace cisdex::cli {

void Terminal::clear_bar() {
  if (std::exchange(bar_shown_, false)) std::fputs("\r\033[K", stderr);
}

void Terminal::note(std::string_view message) {
  const std::lock_guard lock(mutex_);
  clear_bar();
  std::fputs(fmt::format("cisdex: {}\n", message).c_str(), stderr);
}

void Terminal::progress(std::string_view stage, std::uint64_t done, std::uint64_t total) {
  static const bool is_terminal = ::isatty(STDERR_FILENO) != 0;
  if (!is_terminal) return;
  const std::lock_guard lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (stage != stage_ || done < first_done_) {
    stage_ = stage;
    first_done_ = done;
    started_ = drawn_ = now;
  }
  if (done >= total) return clear_bar();
  if (now - drawn_ < std::chrono::milliseconds(200) || done == first_done_) return;
  drawn_ = now;
  constexpr std::size_t kWidth = 30;
  const double elapsed = std::chrono::duration<double>(now - started_).count();
  const auto left = static_cast<long>(elapsed * static_cast<double>(total - done) /
                                      static_cast<double>(done - first_done_));
  const std::string bar = fmt::format("\r\033[K{} [{:<{}}] {}%  {}:{:02} left", stage,
                                      std::string(done * kWidth / total, '#'), kWidth,
                                      done * 100 / total, left / 60, left % 60);
  std::fputs(bar.c_str(), stderr);
  bar_shown_ = true;
}

}  // namespace cisdex::cli
