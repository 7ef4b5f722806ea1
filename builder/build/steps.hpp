#pragma once

#include <functional>
#include <string>

#include "builder/util/reporter.hpp"
#include "store/store_writer.hpp"

namespace cisdex {

/// A job on a store as a fixed series of steps, with a checkpoint after each. Steps that an earlier
/// run of the same job finished are skipped.
class Steps {
 public:
  /// The job is the same if `start`, which lists its inputs' checksums, and `settings` are.
  Steps(StoreWriter& writer, Catalog start, const std::string& settings, Reporter& reporter);

  const std::string& directory() const { return writer_.directory(); }
  /// As of the last step that was finished, by this run or an earlier one.
  Catalog& catalog() { return catalog_; }

  /// Throws IoError unless the disk has room for what is left of a job of `bytes` in all.
  void require_space(double bytes) const;

  /// Runs the next step unless it is done already; returns whether it ran.
  bool run(const std::function<void()>& step);

 private:
  StoreWriter& writer_;
  Catalog catalog_;
  double bytes_done_ = 0;
  int next_ = 0;
};

}  // namespace cisdex
