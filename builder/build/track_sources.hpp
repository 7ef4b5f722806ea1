#pragma once

#include <optional>
#include <string>
#include <vector>

#include "builder/training/trainer.hpp"
#include "cisdex/provenance.hpp"

namespace cisdex {

/// The tracks that the user asked for, and the cell type that they are for.
struct TrackRequest {
  std::vector<std::string> models;  ///< Model files. If there are none, models are trained.
  std::vector<std::string> names;   ///< Kinds to train, or stems of `models`; empty for all.
  std::string prefix;               ///< Put before each track's name.
  ContextFiles context;
  TrainingRequest training;

  /// The files that it reads.
  std::vector<InputFile> inputs() const;
  /// Every setting that changes the result, as text.
  std::string settings() const;
};

/// One track to be: a model that was read, or a kind that is still to be trained.
struct TrackSource {
  std::string name;
  const ModelKind* kind = nullptr;
  std::optional<TrainedModel> model;
};

/// Reads the model files, or picks the kinds and notes what motifs would add. Throws UsageError.
std::vector<TrackSource> choose_tracks(const TrackRequest& request, Reporter& reporter);

/// The owner under which the context among `inputs` is stored; 0 if there is none.
std::uint32_t context_owner(const TrackRequest& request, const std::vector<InputFile>& inputs);

}  // namespace cisdex
