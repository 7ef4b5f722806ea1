#include "builder/build/build.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "builder/build/id_index.hpp"
#include "builder/build/provenance.hpp"
#include "builder/build/sample.hpp"
#include "builder/build/steps.hpp"
#include "builder/build/track_builder.hpp"
#include "builder/genome/fasta_reference.hpp"
#include "builder/genome/stored_genome.hpp"
#include "builder/io/text_file.hpp"
#include "schema/text.hpp"

namespace cisdex {
namespace {

std::vector<InputFile> genome_inputs(const BuildRequest& request) {
  std::vector<InputFile> inputs = {describe_input("reference", request.reference)};
  for (const auto& path : request.known.variants)
    inputs.push_back(describe_input("variants", path));
  for (const auto& path : request.known.merges) inputs.push_back(describe_input("merges", path));
  return inputs;
}

/// The bases, and the known variants, whose number can only be guessed from their files' size.
double estimate_genome_bytes(const KnownSources& known, double bases) {
  double files = 0;
  for (const std::string& path : known.variants) {
    if (std::filesystem::is_regular_file(path)) {
      files += static_cast<double>(std::filesystem::file_size(path));
    }
  }
  return 0.28 * bases + std::min(2 * files, 0.7 * bases);
}

void write_known(const KnownSources& known, const Reference& reference, const Plan& plan,
                 Steps& steps, Reporter& reporter) {
  Catalog& catalog = steps.catalog();
  write_merges(known.merges, steps.directory(), catalog);
  if (known.variants.empty()) return;
  write_known_variants(known, reference, plan.regions, steps.directory(), catalog, reporter);
  // Shards' rsIDs interleave, so their index waits for the merge.
  if (catalog.shard_count == 1) write_id_index(steps.directory(), catalog, reporter);
}

}  // namespace

void build_store(const BuildRequest& request, Reporter& reporter) {
  if (request.known.variants.empty() &&
      !(request.known.info.empty() && request.known.merges.empty())) {
    throw UsageError("--info and --merges need --variants");
  }
  std::vector<TrackSource> sources = choose_tracks(request.tracks, reporter);
  StoreWriter writer(request.store,
                     request.force ? StoreWriter::Mode::kReplace : StoreWriter::Mode::kCreate);
  const std::vector<InputFile> inputs = genome_inputs(request);
  const auto reference = open_fasta(request.reference, request.assembly);

  Catalog start = new_catalog(reference->contigs(), request.regions);
  start.shard = request.shard;
  start.shard_count = request.shard_count;
  start.inputs = inputs;
  const Plan plan(start);
  TrackBuilder tracks(request.tracks, std::move(sources), reference, start, reporter);
  Steps steps(writer, std::move(start),
              fmt::format("build {} {}", request.known.info, request.tracks.settings()), reporter);
  const double bases = estimate_bases(*reference, plan.regions);
  steps.require_space(estimate_genome_bytes(request.known, bases) + tracks.estimate_bytes(bases));

  steps.run([&] { write_known(request.known, *reference, plan, steps, reporter); });
  tracks.define(reference, steps);
  const std::uint64_t snvs =
      scan_reference(*reference, request.reference, plan, steps.catalog(), writer,
                     [&] { tracks.scan(plan, /*store_bases=*/true, steps); });
  writer.publish(steps.catalog());
  reporter.note(fmt::format("{}: {} SNVs in {}", request.store, snvs,
                            counted(steps.catalog().tracks.size(), "track")));
}

void add_tracks(const std::string& store, const std::string& reference, const TrackRequest& request,
                Reporter& reporter) {
  std::vector<TrackSource> sources = choose_tracks(request, reporter);
  StoreWriter writer(store, StoreWriter::Mode::kChange);
  const auto snapshot = Snapshot::open(store, Access::kStreamed);
  snapshot->require_whole();
  Catalog start = snapshot->catalog();
  const auto stored = stored_reference(snapshot);
  auto for_training = stored;
  if (!reference.empty()) {
    start.add_input(describe_input("training reference", reference));
    for_training = open_fasta(reference, start.contigs.assembly());
    if (for_training->contigs().list() != start.contigs.list()) {
      throw InputError(reference + ": its contigs are not those that the store was built on");
    }
  }
  const Plan plan(start);
  TrackBuilder tracks(request, std::move(sources), stored, start, reporter);
  Steps steps(writer, std::move(start), "add " + request.settings(), reporter);
  steps.require_space(tracks.estimate_bytes(estimate_bases(*stored, plan.regions)));
  tracks.define(for_training, steps);
  tracks.scan(plan, /*store_bases=*/false, steps);
  writer.publish(steps.catalog());
}

}  // namespace cisdex
