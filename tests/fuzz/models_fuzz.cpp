// Fuzzes model files of every kind. Each gets a matching checksum, so that its loader is reached.

#include "builder/genome/genome.hpp"
#include "builder/genome/haplotypes.hpp"
#include "builder/models/trained_model.hpp"
#include "schema/checksum.hpp"
#include "tests/fuzz/harness.hpp"

namespace cisdex::fuzz {
namespace {

TrainedModel load_resealed(std::string_view file) {
  std::string bytes(file.substr(0, file.size() - sizeof(std::uint64_t)));
  ByteWriter(bytes).fixed(checksum(bytes));
  return TrainedModel::decode(bytes, "model");
}

/// Bases that depend only on their position, with an N at 20.
Stretch stretch_of(const Region& region) {
  Stretch stretch;
  stretch.region = region;
  for (Position at = region.begin; at < region.end; ++at) {
    stretch.bases.push_back(at == 20 ? kN : at * at / 7 % 4);
  }
  return stretch;
}

void score_snvs(std::string_view file) {
  const TrainedModel trained = load_resealed(file);
  const ModelTraits& traits = trained.model->traits();
  SnvScores scores;
  trained.model->score_snvs(stretch_of(widened({0, 0, 24}, traits.flank)), {0, 24}, scores);
  expect(scores.values.size() == 24 * kAlts);
  for (const SnvScores::Motif& motif : scores.motifs) {
    expect(motif.slot < scores.values.size() && motif.change.motif < traits.motifs.size());
  }
}

void score_variant(std::string_view file) {
  const TrainedModel trained = load_resealed(file);
  const Model& model = *trained.model;
  const Variant insertion{0, 3, "C", "CTG"};
  Stretch stretch = stretch_of(surroundings(insertion, model.traits().flank));
  stretch.peaks = {{Peak{0, 30, 10}}};
  for (const MotifChange& change : model.score(stretch, insertion).motifs) {
    expect(change.motif < model.traits().motifs.size());
  }
  model.kmers(stretch, insertion);
}

void classify(std::string_view file) {
  const TrainedModel trained = load_resealed(file);
  trained.model->classify(stretch_of({0, 0, 60}));
  trained.encode();
}

constexpr Target kTargets[] = {score_snvs, score_variant, classify};

}  // namespace
}  // namespace cisdex::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return cisdex::fuzz::dispatch(data, size, cisdex::fuzz::kTargets);
}
