#pragma once

#include <cstdint>
#include <string_view>

namespace cisdex {

/// Where long jobs say what they are doing. This base class says nothing. Any thread may call it.
class Reporter {
 public:
  virtual ~Reporter() = default;

  /// One line for the user, such as a count of skipped records.
  virtual void note(std::string_view /*message*/) {}
  /// `done` of `total` units of `stage` are finished.
  virtual void progress(std::string_view /*stage*/, std::uint64_t /*done*/,
                        std::uint64_t /*total*/) {}
};

}  // namespace cisdex
