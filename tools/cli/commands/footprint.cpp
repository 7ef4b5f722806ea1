#include "builder/footprints/call_footprints.hpp"
#include "builder/genome/fasta_reference.hpp"
#include "builder/motifs/read_motifs.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/shared_options.hpp"

namespace cisdex::cli {
namespace {

class FootprintCommand final : public Command {
 public:
  Usage usage() const override {
    return {
        "footprint", "Find where factors are bound, from reads or from motif matches",
        "cisdex footprint -r hg19.fa.gz --motifs JASPAR.meme --reads liver.bam -o liver.bed.gz\n"
        "cisdex footprint -r hg19.fa.gz --motifs JASPAR.meme --open DHS.bed.gz -o matches.bed.gz"};
  }

  void declare(Arguments& arguments) override {
    declare_reference(arguments, reference_).required();
    arguments.add("--motifs", "FILE", motifs_, "JASPAR, MEME or TRANSFAC motifs").required();
    arguments.add("--open", "BED", context_.open, "Look only inside these regions").many();
    arguments.add("--match-p", "P", options_.match_p, "P-value of a match, per position and strand")
        .range(1e-9, 0.01);
    arguments.add("--tissue", "NAME", options_.tissue,
                  "Label the rows, for --tissues to pick later");
    output_.declare(arguments, "BED");

    const std::string group = "Reads";
    arguments.add("--reads", "FILE", reads_, "BAM, or fragments as BED; several are pooled")
        .many()
        .group(group);
    arguments.add("--assay", "NAME", assay_, "Reads of atac get the Tn5 shift, those of dnase none")
        .choices({"atac", "dnase"})
        .group(group);
    arguments.flag("--shifted", read_options_.shifted, "The ends were already moved by +4 and -5")
        .group(group);
    arguments
        .flag("--single-end", read_options_.single_end,
              "BED rows are reads with a strand, not fragments")
        .group(group);
    arguments.add("--min-mapq", "N", read_options_.min_quality, "Skip BAM records mapped worse")
        .range(0, 255)
        .group(group);
    arguments
        .add("--posterior", "P", options_.min_posterior,
             "Keep sites likelier than this to be bound")
        .range(0, 0.999999)
        .group(group);
    arguments.add("--seed", "N", options_.seed, "Seed of the sample of matches that is fitted")
        .group(group);
  }

  void run(Reporter& reporter) override {
    if (reads_.empty() && context_.open.empty()) throw UsageError("give --reads, --open or both");
    read_options_.dnase = assay_ == "dnase";
    if (read_options_.dnase && read_options_.shifted)
      throw UsageError("--shifted is for ATAC reads");
    Output output(output_.path, output_.force);
    const std::vector<Motif> motifs = read_motifs(motifs_);
    Genome genome{open_fasta(reference_), nullptr};
    genome.context = std::make_shared<FileContext>(context_, genome.contigs(), reporter);
    std::optional<Cuts> cuts;
    if (!reads_.empty()) cuts.emplace(reads_, read_options_, genome.contigs(), reporter);
    call_footprints(genome, motifs, cuts ? &*cuts : nullptr, options_, output, reporter);
    output.commit();
  }

 private:
  std::string reference_;
  std::string motifs_;
  std::vector<std::string> reads_;
  std::string assay_ = "atac";
  ReadOptions read_options_;
  ContextFiles context_;
  FootprintOptions options_;
  OutputOptions output_;
};

}  // namespace

std::unique_ptr<Command> footprint_command() { return std::make_unique<FootprintCommand>(); }

}  // namespace cisdex::cli
