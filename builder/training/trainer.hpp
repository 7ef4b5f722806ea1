#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "builder/genome/file_context.hpp"
#include "builder/models/trained_model.hpp"

namespace cisdex {

/// What the user asked to train on, beyond the reference and its context.
struct TrainingRequest {
  std::string motifs;
  std::string positives;  ///< With `negatives`, FASTA sets to use instead of peaks.
  std::string negatives;
  std::vector<std::string> held_out;
  Position window_size = 300;
  std::uint64_t seed = 1;
  Parameters options;  ///< Of any kind of model.
};

/// Reads the request's motifs and readies its windows. The result shares `reference` and
/// `context`, which may be null if the windows do not come from peaks; `reporter` must outlive it.
Training prepare_training(const TrainingRequest& request,
                          const std::shared_ptr<const Reference>& reference,
                          const std::shared_ptr<const FileContext>& context, Reporter& reporter);

/// Call before scoring: notes footprints whose motifs a model lacks, and throws InputError if a
/// model that reads footprints can use none.
void check_footprints(const FileContext& context, std::span<const TrainedModel> models,
                      Reporter& reporter);

}  // namespace cisdex
