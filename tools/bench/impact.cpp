// bench_impact REFERENCE PEAKS PLACES: prints impact's context weight for each line of PLACES,
// which holds a contig and a 1-based position.

#include <fmt/format.h>

#include <fstream>

#include "builder/genome/fasta_reference.hpp"
#include "builder/genome/file_context.hpp"
#include "builder/models/impact/context_weight.hpp"

int main(int argc, char** argv) {
  using namespace cisdex;
  if (argc != 4) return 2;
  Reporter silent;
  ContextFiles files;
  files.peaks = argv[2];
  Genome genome{open_fasta(argv[1]), nullptr};
  genome.context = std::make_shared<FileContext>(files, genome.contigs(), silent);
  std::ifstream places(argv[3]);
  std::string contig;
  for (Position position = 0; places >> contig >> position;) {
    const Stretch stretch = genome.fetch({genome.contigs().at(contig), position - 1, position});
    fmt::print("{}\n", impact::context_weight(stretch, {position - 1, position}));
  }
}
