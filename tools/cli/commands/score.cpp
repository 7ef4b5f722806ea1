#include "builder/genome/fasta_reference.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/score_vcf.hpp"
#include "tools/cli/shared_options.hpp"

namespace cisdex::cli {
namespace {

class Score final : public Command {
 public:
  Usage usage() const override {
    return {"score", "Score a VCF straight from models, without a store",
            "cisdex score -r hg19.fa.gz --model gm12878.model --peaks GM12878.narrowPeak.gz "
            "variants.vcf.gz"};
  }

  void declare(Arguments& arguments) override {
    arguments.add("variants", "VCF", variants_, "VCF or BCF; - for standard input");
    declare_reference(arguments, reference_).required();
    declare_models(arguments, model_paths_).required();
    output_.declare(arguments);
    declare_context(arguments, context_, Lists::kRepeated);
  }

  void run(Reporter& reporter) override {
    // --model takes every word up to the next flag, which may include the VCF.
    if (variants_.empty()) {
      if (model_paths_.size() < 2) throw UsageError("a VCF file is needed");
      variants_ = model_paths_.back();
      model_paths_.pop_back();
    }
    Output output(output_.path, output_.force);
    std::vector<TrainedModel> models;
    for (const std::string& path : model_paths_) models.push_back(TrainedModel::read(path));
    VcfFile variants(variants_);
    Genome genome{open_fasta(reference_), nullptr};
    const auto context = std::make_shared<FileContext>(context_, genome.contigs(), reporter);
    check_footprints(*context, models, reporter);
    genome.context = context;
    const Tally tally = score_vcf(variants, genome, models, output);
    output.commit();
    reporter.note(tally.summary());
  }

 private:
  std::string variants_;
  std::string reference_;
  std::vector<std::string> model_paths_;
  ContextFiles context_;
  OutputOptions output_;
};

}  // namespace

std::unique_ptr<Command> score_command() { return std::make_unique<Score>(); }

}  // namespace cisdex::cli
