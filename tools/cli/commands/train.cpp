#include <fmt/format.h>

#include <algorithm>

#include "builder/genome/fasta_reference.hpp"
#include "builder/io/output.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/shared_options.hpp"

namespace cisdex::cli {
namespace {

class Train final : public Command {
 public:
  Usage usage() const override {
    return {"train", "Train one model and save it",
            "cisdex train impact -r hg19.fa.gz --peaks GM12878.narrowPeak.gz --motifs JASPAR.meme "
            "-o gm12878.model"};
  }

  void declare(Arguments& arguments) override {
    arguments.add("kind", "KIND", kind_, "impact, circuit, deltasvm or kmerforest").required();
    declare_reference(arguments, reference_);
    declare_fasta_sets(arguments, request_);
    output_.declare(arguments, "FILE", "The model file to write").required();
    declare_context(arguments, context_, Lists::kGreedy);
    declare_training(arguments, request_);
  }

  void run(Reporter& reporter) override {
    const ModelKind& kind = model_kind(kind_);
    for (const auto& [name, value] : request_.options) {
      if (std::ranges::count(kind.options, name, &ModelOption::name) == 0) {
        throw UsageError(fmt::format("--{} is not an option of {}", name, kind.name));
      }
    }
    if (!request_.positives.empty() && !reference_.empty()) {
      throw UsageError("give either -r and --peaks, or --positives and --negatives");
    }
    if (reference_.empty() && !context_.conservation.empty()) {
      throw UsageError("--conservation needs -r and --peaks, since it is read by position");
    }
    Output output(output_.path, output_.force);
    std::shared_ptr<const Reference> reference;
    std::shared_ptr<const FileContext> context;
    if (!reference_.empty()) {
      reference = open_fasta(reference_);
      context = std::make_shared<FileContext>(context_, reference->contigs(), reporter);
    }
    output.write(TrainedModel::train(kind, prepare_training(request_, reference, context, reporter))
                     .encode());
    output.commit();
  }

 private:
  std::string kind_;
  std::string reference_;
  ContextFiles context_;
  TrainingRequest request_;
  OutputOptions output_;
};

}  // namespace

std::unique_ptr<Command> train_command() { return std::make_unique<Train>(); }

}  // namespace cisdex::cli
