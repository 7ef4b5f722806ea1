// What the impact suite measures through the library.
//
//   bench_impact scan REFERENCE PEAKS MODEL      seconds, SNVs and motif entries for every SNV
//   bench_impact context REFERENCE PEAKS FILE    the context weight of each "contig position" line

#include <fmt/format.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for_each.h>

#include <atomic>
#include <chrono>
#include <fstream>

#include "builder/genome/fasta_reference.hpp"
#include "builder/genome/file_context.hpp"
#include "builder/models/impact/context_weight.hpp"
#include "builder/models/trained_model.hpp"

namespace cisdex {
namespace {

Genome open_genome(const std::string& reference, const std::string& peaks) {
  Reporter silent;
  ContextFiles files;
  files.peaks = peaks;
  Genome genome{open_fasta(reference), nullptr};
  genome.context = std::make_shared<FileContext>(files, genome.contigs(), silent);
  return genome;
}

void scan(const Genome& genome, const Model& model) {
  constexpr Position kRun = 1 << 16;
  std::vector<Region> runs;
  for (ContigId contig = 0; contig < genome.contigs().size(); ++contig) {
    const Position length = genome.contigs()[contig].length;
    for (Position begin = 0; begin < length; begin += kRun) {
      runs.push_back({contig, begin, std::min(begin + kRun, length)});
    }
  }
  std::atomic<std::size_t> snvs = 0;
  std::atomic<std::size_t> motifs = 0;
  tbb::enumerable_thread_specific<SnvScores> buffers;
  const auto start = std::chrono::steady_clock::now();
  tbb::parallel_for_each(runs, [&](const Region& run) {
    const Stretch stretch = genome.fetch(widened(run, model.traits().flank));
    model.score_snvs(stretch, {run.begin, run.end}, buffers.local());
    snvs += kAlts * (run.size() - std::count(stretch.at(run.begin), stretch.at(run.end), kN));
    motifs += buffers.local().motifs.size();
  });
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
  fmt::print("{} {} {}\n", took.count(), snvs.load(), motifs.load());
}

void print_context(const Genome& genome, const std::string& positions) {
  std::ifstream in(positions);
  std::string contig;
  for (Position position = 0; in >> contig >> position;) {
    const Stretch stretch = genome.fetch({genome.contigs().at(contig), position - 1, position});
    fmt::print("{}\n", impact::context_weight(stretch, {position - 1, position}));
  }
}

}  // namespace
}  // namespace cisdex

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() != 4) return 2;
  const cisdex::Genome genome = cisdex::open_genome(words[1], words[2]);
  if (words[0] == "scan") {
    cisdex::scan(genome, *cisdex::TrainedModel::read(words[3]).model);
  } else {
    cisdex::print_context(genome, words[3]);
  }
}
