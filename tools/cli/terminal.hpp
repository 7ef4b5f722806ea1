#pragma once

#include <chrono>
#include <mutex>
#include <string>

#include "builder/util/reporter.hpp"

namespace cisdex::cli {

/// Writes notes to standard error, and a progress bar if that is a terminal.
class Terminal final : public Reporter {
 public:
  ~Terminal() override { clear_bar(); }

  void note(std::string_view message) override;
  void progress(std::string_view stage, std::uint64_t done, std::uint64_t total) override;

 private:
  using Clock = std::chrono::steady_clock;

  void clear_bar();

  std::mutex mutex_;
  std::string stage_;
  std::uint64_t first_done_ = 0;
  Clock::time_point started_;
  Clock::time_point drawn_;
  bool bar_shown_ = false;
};

}  // namespace cisdex::cli
