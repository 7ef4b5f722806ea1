#include "builder/build/track_sources.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <random>

#include "builder/build/provenance.hpp"
#include "schema/checksum.hpp"
#include "schema/text.hpp"

namespace cisdex {
namespace {

bool is_context(const InputFile& input) {
  return input.role == "peaks" || input.role == "open" || input.role == "footprints" ||
         input.role == "conservation";
}

std::vector<TrackSource> read_models(const TrackRequest& request) {
  const TrainingRequest& training = request.training;
  if (!training.motifs.empty() || !training.positives.empty() || !training.held_out.empty() ||
      !training.options.empty()) {
    throw UsageError(
        "--model takes models that are trained already; leave out --motifs and the "
        "other options of training");
  }
  std::vector<TrackSource> all;
  std::vector<std::string> stems;
  for (const std::string& path : request.models) {
    TrainedModel model = TrainedModel::read(path);
    stems.push_back(model.name);
    all.push_back({model.name, &model_kind(model.kind), std::move(model)});
  }
  if (request.names.empty()) return all;
  std::vector<TrackSource> chosen;
  for (const std::string& name : request.names) {
    const auto found = std::ranges::find(all, name, &TrackSource::name);
    if (found == all.end()) {
      throw UsageError(fmt::format("no model {}; {}", quote(name), suggest(name, stems)));
    }
    chosen.push_back(*found);
  }
  return chosen;
}

std::vector<TrackSource> pick_kinds(const TrackRequest& request, Reporter& reporter) {
  if (request.context.peaks.empty() && request.training.positives.empty() &&
      request.names.empty()) {
    throw UsageError("give --peaks to train on, or --model for models that are trained already");
  }
  const auto lacks_motifs = [&](const ModelKind& kind) {
    return kind.lacks_motifs(!request.training.motifs.empty(), !request.context.footprints.empty());
  };
  std::vector<TrackSource> chosen;
  for (const std::string& name : request.names) {
    const ModelKind& kind = model_kind(name);
    if (lacks_motifs(kind)) throw UsageError(name + " needs motifs: give --motifs FILE");
    chosen.push_back({kind.name, &kind, {}});
  }
  if (!chosen.empty()) return chosen;
  std::vector<std::string> left_out;
  for (const ModelKind& kind : model_kinds()) {
    if (lacks_motifs(kind)) {
      left_out.push_back(kind.name);
    } else {
      chosen.push_back({kind.name, &kind, {}});
    }
  }
  if (!left_out.empty()) {
    reporter.note(fmt::format(
        "--motifs FILE (from JASPAR, say) would add {}: more accurate, and they name the factors",
        fmt::join(left_out, " and ")));
  }
  return chosen;
}

}  // namespace

std::vector<InputFile> TrackRequest::inputs() const {
  std::vector<InputFile> files;
  const auto add = [&](const std::string& role, const std::string& path) {
    if (!path.empty()) files.push_back(describe_input(role, path));
  };
  add("peaks", context.peaks);
  for (const std::string& path : context.open) add("open", path);
  for (const std::string& path : context.footprints) add("footprints", path);
  add("conservation", context.conservation);
  add("motifs", training.motifs);
  add("positives", training.positives);
  add("negatives", training.negatives);
  for (const std::string& path : models) add("model", path);
  for (const ModelKind& kind : model_kinds()) {
    for (const ModelOption& option : kind.options) {
      const auto given = training.options.find(option.name);
      if (option.is_file && given != training.options.end()) add(option.name, given->second);
    }
  }
  return files;
}

std::string TrackRequest::settings() const {
  return fmt::format("{} {} {} {} {} {} {}", names, prefix, context.tissues, training.held_out,
                     training.window_size, training.seed, training.options);
}

std::vector<TrackSource> choose_tracks(const TrackRequest& request, Reporter& reporter) {
  std::vector<TrackSource> sources =
      request.models.empty() ? pick_kinds(request, reporter) : read_models(request);
  for (TrackSource& source : sources) source.name.insert(0, request.prefix);
  return sources;
}

std::uint32_t context_owner(const TrackRequest& request, const std::vector<InputFile>& inputs) {
  std::string identity;
  for (const InputFile& input : inputs) {
    if (!is_context(input)) continue;
    // What came through a pipe cannot be known to equal any other context.
    identity += input.role;
    identity += input.checksum.empty() ? hex(std::random_device()()) : input.checksum;
  }
  if (identity.empty()) return 0;
  return static_cast<std::uint32_t>(
             checksum(fmt::format("{}{}", identity, request.context.tissues))) |
         1U;
}

}  // namespace cisdex
