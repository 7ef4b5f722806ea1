#pragma once

// Groups of options that several commands take.

#include <string>
#include <vector>

#include "builder/build/track_sources.hpp"
#include "tools/cli/arguments.hpp"

namespace cisdex {
struct ColumnOptions;
struct Filter;
}  // namespace cisdex

namespace cisdex::cli {

/// -r, --reference
Option declare_reference(Arguments& arguments, std::string& path);

/// --peaks, --open, --footprints, --tissues, --conservation
/// Whether a flag takes all the files that follow it, or must be repeated for each because the
/// command's own input may follow.
enum class Lists { kGreedy, kRepeated };
void declare_context(Arguments& arguments, ContextFiles& files, Lists lists);

/// --motifs, --holdout, --window, --seed and every kind's own options
void declare_training(Arguments& arguments, TrainingRequest& request);

/// --positives, --negatives
void declare_fasta_sets(Arguments& arguments, TrainingRequest& request);

/// --model
Option declare_models(Arguments& arguments, std::vector<std::string>& paths);

/// What `build` and `add` take: --model, --tracks, --prefix, the context and the training options
void declare_tracks(Arguments& arguments, TrackRequest& request);

/// The STORE argument
Option declare_store(Arguments& arguments, std::string& path);

/// --tracks, --percentiles, --motifs
void declare_columns(Arguments& arguments, std::vector<std::string>& tracks,
                     ColumnOptions& columns);

/// --known, --min-percentile
void declare_filter(Arguments& arguments, bool& known, Filter& filter);

/// -o, --output and --force
struct OutputOptions {
  std::string path;
  bool force = false;

  Option declare(Arguments& arguments, const std::string& value = "FILE",
                 const std::string& help = "Write here, not to standard output");
  /// Throws UsageError if `second`, the value of `option`, is where the output goes.
  void require_apart(const std::string& option, const std::string& second) const;
};

}  // namespace cisdex::cli
