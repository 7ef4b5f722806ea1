#include "builder/import/import.hpp"

#include <fmt/format.h>

#include "builder/build/genome_scan.hpp"
#include "builder/build/provenance.hpp"
#include "builder/genome/fasta_reference.hpp"
#include "builder/io/text_file.hpp"
#include "schema/text.hpp"
#include "store/store_writer.hpp"

namespace cisdex {
namespace {

/// Writes a store's bases, and no track.
Catalog start_store(const ImportRequest& request, StoreWriter& writer) {
  const InputFile input = describe_input("reference", request.reference);
  const auto reference = open_fasta(request.reference, request.assembly);
  Catalog catalog = new_catalog(reference->contigs(), request.regions);
  catalog.add_input(input);
  const Plan plan(catalog);
  const Snapshot empty(request.store, catalog, Access::kStreamed);
  const GenomeScan scan{{reference, nullptr}, empty, {}, /*store_bases=*/true, 0};
  scan_reference(*reference, request.reference, plan, catalog, writer, [&] {
    for (const auto& piece : plan.pieces) scan.write_piece(piece, catalog, [](Position) {});
  });
  return catalog;
}

Catalog existing_store(const std::string& directory) {
  const auto snapshot = Snapshot::open(directory, Access::kStreamed);
  snapshot->require_whole();
  return snapshot->catalog();
}

void add_records(const ScoreFile& source, const ImportRequest& request, Catalog& catalog) {
  const InputFile input = describe_input("scores", request.input);
  catalog.add_input(input);
  for (const ScoreField& field : source.fields()) {
    catalog.check_new_track(field.track);
    TrackRecord& record = catalog.tracks.emplace_back();
    record.name = field.track;
    record.kind = kImportedKind;
    record.meaning = fmt::format("{}, imported from {}", field.name,
                                 request.input == "-" ? "standard input" : input.name);
    record.parameters = {{"duplicates", std::string(name_of(request.duplicates))}};
  }
}

}  // namespace

void import_scores(const ImportRequest& request, Reporter& reporter) {
  using Mode = StoreWriter::Mode;
  const bool is_new = !request.reference.empty();
  const auto source = open_scores(request.input, request.fields, reporter);
  StoreWriter writer(request.store,
                     is_new ? (request.force ? Mode::kReplace : Mode::kCreate) : Mode::kChange);
  Catalog catalog = is_new ? start_store(request, writer) : existing_store(request.store);
  auto snapshot = std::make_shared<const Snapshot>(request.store, catalog, Access::kStreamed);
  add_records(*source, request, catalog);

  Staging staging(std::move(snapshot), std::span(catalog.tracks).last(source->fields().size()),
                  request.duplicates, request.input);
  source->read(staging);
  const Tally& tally = staging.tally();
  const std::string summary = tally.summary("imported");
  if (tally[Status::kOk] == 0) {
    fail_at(request.input, 0, "has no variant that fits the store; " + summary);
  }
  reporter.note(summary);

  const std::vector<TrackCounts> counts = staging.finish(catalog.files);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const ScoreField& field = source->fields()[i];
    if (counts[i].values == 0) fail_at(request.input, 0, "has no value of " + quote(field.name));
    std::string note = fmt::format("track {}: {}", field.track, counted(counts[i].values, "value"));
    if (counts[i].conflicts > 0) {
      note += fmt::format("; {} more gave a variant another value, and the {} was kept",
                          counts[i].conflicts, name_of(request.duplicates));
    }
    reporter.note(note);
  }
  writer.publish(std::move(catalog));
}

}  // namespace cisdex
