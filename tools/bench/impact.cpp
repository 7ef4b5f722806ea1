// What the impact suite measures through the library.
//
//   bench_impact windows REFERENCE PEAKS MODEL   the label and class score of each chr21 window
//   bench_impact context REFERENCE PEAKS FILE    the context weight of each "contig position" line

#include <fmt/format.h>

#include <fstream>

#include "builder/genome/fasta_reference.hpp"
#include "builder/genome/file_context.hpp"
#include "builder/models/impact/context_weight.hpp"
#include "builder/models/trained_model.hpp"

namespace cisdex {
namespace {

void print_windows(const Genome& genome, const SiteIndex<Peak>& peaks, const Model& model) {
  WindowOptions options;
  for (ContigId contig = 0; contig < genome.contigs().size(); ++contig) {
    if (contig != genome.contigs().at("chr21")) options.held_out.push_back(contig);
  }
  Reporter silent;
  for (const Window& window : sample_windows(genome, peaks, options, silent)) {
    fmt::print("{:d} {}\n", window.open, model.classify(window.stretch));
  }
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
  cisdex::Reporter silent;
  cisdex::ContextFiles files;
  files.peaks = words[2];
  const auto reference = cisdex::open_fasta(words[1]);
  const auto context = std::make_shared<cisdex::FileContext>(files, reference->contigs(), silent);
  if (words[0] == "windows") {
    cisdex::print_windows({reference, context}, *context->peaks(),
                          *cisdex::TrainedModel::read(words[3]).model);
  } else {
    cisdex::print_context({reference, context}, words[3]);
  }
}
