#include "builder/training/trainer.hpp"

#include "builder/footprints/motif_lookup.hpp"
#include "builder/motifs/read_motifs.hpp"

namespace cisdex {

Training prepare_training(const TrainingRequest& request,
                          const std::shared_ptr<const Reference>& reference,
                          const std::shared_ptr<const FileContext>& context, Reporter& reporter) {
  if (request.positives.empty() != request.negatives.empty()) {
    throw UsageError("--positives and --negatives go together");
  }
  if (!request.positives.empty()) {
    Stretch layers;
    if (context) context->fill(layers);
    if (!request.held_out.empty() || layers.conservation || layers.footprints) {
      throw UsageError(
          "--holdout, --conservation and --footprints go by position, so they need "
          "training on -r and --peaks, not on FASTA sets");
    }
  }
  Training training;
  if (!request.motifs.empty()) training.motifs = read_motifs(request.motifs);
  if (context) training.footprint_motifs = context->footprint_motifs();
  training.seed = request.seed;
  training.parameters = request.options;
  training.reporter = &reporter;
  training.windows = [request, reference, context, &reporter](int negatives) {
    if (!request.positives.empty()) return read_windows(request.positives, request.negatives);
    if (!context || !context->peaks()) {
      throw UsageError("training needs -r and --peaks, or --positives and --negatives");
    }
    WindowOptions options{request.window_size, negatives, request.seed, {}};
    for (const std::string& name : request.held_out) {
      options.held_out.push_back(reference->contigs().at(name));
    }
    return sample_windows({reference, context}, *context->peaks(), options, reporter);
  };
  return training;
}

void check_footprints(const FileContext& context, std::span<const TrainedModel> models,
                      Reporter& reporter) {
  for (const TrainedModel& trained : models) {
    if (!model_kind(trained.kind).reads_footprints) continue;
    const auto is = [&](const std::string& name, std::string_view value) {
      return trained.parameters.contains(name) && trained.parameters.at(name) == value;
    };
    if (context.footprint_motifs().empty() && is("footprints", "given")) {
      if (is("matrices", "0")) {
        throw UsageError(trained.name +
                         " has no motif matrices, so it needs --footprints to score");
      }
      reporter.note(trained.name +
                    " was trained on footprints; without any, it uses motif matches");
    }
    check_footprint_motifs(context.footprint_motifs(), trained.model->traits().motifs, trained.name,
                           reporter);
  }
}

}  // namespace cisdex
