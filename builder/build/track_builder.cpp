#include "builder/build/track_builder.hpp"

#include <algorithm>

#include "builder/build/genome_scan.hpp"
#include "builder/build/sample.hpp"
#include "builder/models/stored_models.hpp"
#include "builder/training/trainer.hpp"
#include "schema/checksum.hpp"
#include "store/table_writer.hpp"

namespace cisdex {

TrackBuilder::TrackBuilder(const TrackRequest& request, std::vector<TrackSource> sources,
                           std::shared_ptr<const Reference> reference, Catalog& catalog,
                           Reporter& reporter)
    : request_(request), sources_(std::move(sources)), reporter_(reporter) {
  Catalog trial;
  trial.tracks = catalog.tracks;
  for (const TrackSource& source : sources_) {
    trial.check_new_track(source.name);
    trial.tracks.emplace_back().name = source.name;
  }
  const std::vector<InputFile> inputs = request.inputs();
  for (const InputFile& input : inputs) catalog.add_input(input);
  context_owner_ = context_owner(request, inputs);
  context_is_stored_ =
      std::ranges::count(catalog.tracks, context_owner_, &TrackRecord::context) > 0;
  context_ = std::make_shared<FileContext>(request.context, catalog.contigs, reporter);
  genome_ = {std::move(reference), context_};
}

double TrackBuilder::estimate_bytes(double bases) const {
  const bool limited = !request_.context.open.empty() || !request_.context.footprints.empty();
  double per_snv = 0;
  for (const TrackSource& source : sources_) {
    per_snv += limited ? source.kind->bytes_per_snv_in_open : source.kind->bytes_per_snv;
  }
  return per_snv * kAlts * bases;
}

TrackRecord TrackBuilder::store_model(const std::string& name, const TrainedModel& trained,
                                      Steps& steps) const {
  const ModelTraits& traits = trained.model->traits();
  const std::string bytes = trained.encode();
  TrackRecord record;
  record.name = name;
  record.kind = trained.kind;
  record.meaning = traits.meaning;
  record.parameters = trained.parameters;
  // A copy does the scoring, so that the tables which it builds for that go with it.
  const auto copy = TrainedModel::decode(bytes, name).model;
  record.step = Codebook::step_for(estimate_deviation(*copy, genome_, steps.catalog().built));
  record.context = traits.uses_context ? context_owner_ : 0;
  record.model_checksum = hex(checksum(bytes));
  record.motifs = encode_motif_names(traits.motifs);
  TableWriter table(steps.directory(), record.space(Content::kModel));
  table.put(0, bytes);
  table.finish(steps.catalog().files);
  return record;
}

void TrackBuilder::define(const std::shared_ptr<const Reference>& reference, Steps& steps) const {
  std::optional<Training> training;
  const auto train = [&](const ModelKind& kind) {
    if (!training) training = prepare_training(request_.training, reference, context_, reporter_);
    reporter_.note("training " + kind.name);
    return TrainedModel::train(kind, *training);
  };
  for (const TrackSource& source : sources_) {
    steps.run([&] {
      const TrainedModel trained = source.model ? *source.model : train(*source.kind);
      check_footprints(*context_, {&trained, 1}, reporter_);
      steps.catalog().tracks.push_back(store_model(source.name, trained, steps));
    });
  }
}

void TrackBuilder::scan(const Plan& plan, bool store_bases, Steps& steps) const {
  // A model's tables for scanning may take over 100 MB, so many models take several passes.
  constexpr std::size_t kTracksPerPass = 8;
  Catalog& catalog = steps.catalog();
  const auto snapshot =
      std::make_shared<const Snapshot>(steps.directory(), catalog, Access::kStreamed);
  const bool uses_context =
      std::ranges::count(catalog.tracks, context_owner_, &TrackRecord::context) > 0;
  const std::size_t passes = (sources_.size() + kTracksPerPass - 1) / kTracksPerPass;
  std::uint64_t total = 0;
  std::uint64_t done = 0;
  for (const auto& piece : plan.pieces) total += passes * RegionSet(piece).size();
  const auto advance = [&](Position size) { reporter_.progress("Scoring", done += size, total); };

  for (std::size_t first = 0; first < sources_.size(); first += kTracksPerPass) {
    GenomeScan scan{genome_, *snapshot, {}, store_bases && first == 0, 0};
    if (first == 0 && uses_context && !context_is_stored_) scan.store_context = context_owner_;
    // The stored models do the scoring, so a run that resumes scores just as the first did.
    const StoredModels models(snapshot);
    for (std::size_t i = first; i < std::min(first + kTracksPerPass, sources_.size()); ++i) {
      const std::size_t index = catalog.track_index(sources_[i].name);
      scan.tracks.push_back({index, {models[index].trained.model, catalog.tracks[index].step}});
    }
    for (const auto& piece : plan.pieces) {
      if (!steps.run([&] { scan.write_piece(piece, catalog, advance); }))
        done += RegionSet(piece).size();
    }
  }
}

}  // namespace cisdex
