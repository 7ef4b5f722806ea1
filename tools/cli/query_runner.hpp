#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "builder/io/output.hpp"
#include "builder/io/tally.hpp"
#include "builder/io/text_file.hpp"
#include "tools/cli/open_store.hpp"
#include "tools/cli/query_targets.hpp"

namespace cisdex::cli {

/// Answers targets on all threads, and writes their rows in the order asked.
class QueryRunner {
 public:
  QueryRunner(const OpenStore& store, const RowWriter& writer, Output& output)
      : store_(store), writer_(writer), output_(output) {}

  void answer(std::span<const Target> targets);
  /// A list of rsIDs and variants, of any length.
  void answer(TextFile& list);

  /// Notes what had no answer, if anything.
  void summarize(Reporter& reporter) const;

 private:
  /// What was asked for and has no scores.
  struct Misses {
    Tally variants;
    std::uint64_t unknown_ids = 0;
    std::string one_unknown_id;
    Position unbuilt_positions = 0;
  };
  struct Job;

  void work(Job& job) const;
  void finish(Job& job);
  void append_unknown(const std::string& id, Job& job) const;

  const OpenStore& store_;
  const RowWriter& writer_;
  Output& output_;
  Misses misses_;
};

}  // namespace cisdex::cli
