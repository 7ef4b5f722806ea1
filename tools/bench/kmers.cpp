// What the forest and deltasvm suites measure through the library.
//
//   bench_kmers scan REFERENCE MODEL        nanoseconds per SNV on one thread, over 20 Mb
//   bench_kmers forest POS NEG POS NEG      auROC on the second pair of a forest grown on the first

#include <fmt/format.h>

#include <chrono>

#include "builder/evaluate/measures.hpp"
#include "builder/genome/fasta_reference.hpp"
#include "builder/models/kmerforest/forest.hpp"
#include "builder/models/trained_model.hpp"

namespace cisdex {
namespace {

double nanoseconds_per_snv(const Genome& genome, const Model& model) {
  constexpr Position kRun = 1 << 16;
  const Region region{0, 1'000'000, 21'000'000};
  const Stretch stretch = genome.fetch(widened(region, kRun));
  SnvScores scores;
  model.score_snvs(stretch, {region.begin, region.begin + 1}, scores);  // builds the index
  const auto start = std::chrono::steady_clock::now();
  for (Position at = region.begin; at < region.end; at += kRun) {
    model.score_snvs(stretch, {at, std::min(at + kRun, region.end)}, scores);
  }
  const std::chrono::duration<double, std::nano> took = std::chrono::steady_clock::now() - start;
  return took.count() / static_cast<double>(kAlts * region.size());
}

double held_out_auroc(const Windows& train, const Windows& test) {
  Reporter silent;
  const Forest forest(train, {}, silent);
  std::vector<Labelled> votes;
  for (const Window& window : test) votes.push_back({forest.classify(window.stretch), window.open});
  return Ranking(votes).accuracy().auroc;
}

}  // namespace
}  // namespace cisdex

int main(int argc, char** argv) {
  using namespace cisdex;
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() == 3 && words[0] == "scan") {
    const Genome genome{open_fasta(words[1]), nullptr};
    fmt::print("{}\n", nanoseconds_per_snv(genome, *TrainedModel::read(words[2]).model));
  } else if (words.size() == 5 && words[0] == "forest") {
    fmt::print("{}\n",
               held_out_auroc(read_windows(words[1], words[2]), read_windows(words[3], words[4])));
  } else {
    return 2;
  }
}
