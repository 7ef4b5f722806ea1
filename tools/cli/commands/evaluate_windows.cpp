// The analyses that train models and test them on other windows.

#include <algorithm>

#include "builder/evaluate/held_out.hpp"
#include "builder/genome/fasta_reference.hpp"
#include "tools/cli/commands/evaluate.hpp"

namespace cisdex::cli {
namespace {

class HeldOut : public Evaluate {
 protected:
  HeldOut(int runs, int negatives) : runs_(runs), negatives_(negatives) {}

  bool holds_out() const { return !request_.held_out.empty(); }

 private:
  virtual void declare_learners(Arguments& arguments) = 0;
  virtual std::vector<Learner> learners(const Training& training) const = 0;

  void declare_inputs(Arguments& arguments) final {
    declare_learners(arguments);
    declare_reference(arguments, reference_);
    declare_fasta_sets(arguments, request_);
    arguments.add("--folds", "N", folds_, "Folds of cross-validation, unless testing on --holdout")
        .range(2, 1000);
    arguments.add("--runs", "N", runs_, "Times to train on each, with successive seeds")
        .range(1, 1000);
    arguments.add("--ratio", "N", negatives_, "Closed test windows to sample per open one")
        .range(1, 100);
    declare_context(arguments, context_, Lists::kGreedy);
    declare_training(arguments, request_);
  }

  Evaluation evaluate(Reporter& reporter) final {
    const bool placed = !reference_.empty();
    if (placed == !request_.positives.empty()) {
      throw UsageError("give either -r and --peaks, or --positives and --negatives");
    }
    if (!placed && (holds_out() || !context_.conservation.empty())) {
      throw UsageError("--holdout and --conservation need -r and --peaks");
    }
    const auto reference = placed ? open_fasta(reference_) : nullptr;
    const auto context =
        placed ? std::make_shared<const FileContext>(context_, reference->contigs(), reporter)
               : nullptr;
    const Training training = prepare_training(request_, reference, context, reporter);
    const std::vector<Learner> compared = learners(training);
    if (!holds_out()) {
      return evaluate_windows(compared, cross_validation(training, folds_, negatives_, placed),
                              training, runs_);
    }
    TrainingRequest test = request_;
    test.held_out = other_contigs(reference->contigs());
    Windows windows = prepare_training(test, reference, context, reporter).windows(negatives_);
    return evaluate_windows(compared, held_out_split(training, std::move(windows)), training,
                            runs_);
  }

  std::vector<std::string> other_contigs(const Contigs& contigs) const {
    std::vector<bool> held(contigs.size());
    for (const std::string& name : request_.held_out) held[contigs.at(name)] = true;
    std::vector<std::string> names;
    for (ContigId contig = 0; contig < contigs.size(); ++contig) {
      if (!held[contig]) names.push_back(contigs[contig].name);
    }
    return names;
  }

  std::string reference_;
  ContextFiles context_;
  TrainingRequest request_;
  int folds_ = 5;
  int runs_;
  int negatives_;
};

class Kinds final : public HeldOut {
 public:
  Kinds() : HeldOut(1, 1) {}

  Usage usage() const override {
    return {"evaluate windows", "Compare kinds of model at telling open windows from closed ones",
            "cisdex evaluate windows -r hg19.fa.gz --peaks GM12878.narrowPeak.gz --holdout chr21"};
  }

 private:
  void declare_learners(Arguments& arguments) override {
    arguments
        .add("--kinds", "A,B", kinds_,
             "Kinds of model, and kmer-svm, naive-bayes or tree (default: all that the inputs "
             "allow)")
        .commas();
    arguments.add("--model", "FILE", saved_, "Models that were trained with the same --holdout")
        .many();
  }

  std::vector<Learner> learners(const Training& training) const override {
    if (!saved_.empty() && !holds_out()) {
      throw UsageError("--model needs --holdout, naming contigs that it was not trained on");
    }
    const auto names = kinds_.empty() && saved_.empty() ? learner_names(training) : kinds_;
    std::vector<Learner> result(names.size());
    std::ranges::transform(names, result.begin(), learner);
    std::ranges::transform(saved_, std::back_inserter(result), saved_learner);
    return result;
  }

  std::vector<std::string> kinds_;
  std::vector<std::string> saved_;
};

class Networks final : public HeldOut {
 public:
  Networks() : HeldOut(5, 5) {}

  Usage usage() const override {
    return {"evaluate networks", "Compare sizes of circuit's network, over replicates",
            "cisdex evaluate networks -r hg19.fa.gz --peaks GM12878.narrowPeak.gz "
            "--motifs JASPAR.meme --holdout chr21 --sizes 5,3 0,0"};
  }

 private:
  void declare_learners(Arguments& arguments) override {
    arguments
        .add("--sizes", "A,B", sizes_, "Hidden layers (default: 250,40 50,10 10,5 5,3 1,0 0,0)")
        .many();
  }

  std::vector<Learner> learners(const Training& training) const override {
    if (training.parameters.contains("hidden") || training.parameters.contains("replicates")) {
      throw UsageError("this command takes --sizes and --runs for --hidden and --replicates");
    }
    std::vector<Learner> result(sizes_.size());
    std::ranges::transform(sizes_, result.begin(), network_learner);
    return result;
  }

  std::vector<std::string> sizes_ = {"250,40", "50,10", "10,5", "5,3", "1,0", "0,0"};
};

}  // namespace

std::unique_ptr<Command> evaluate_windows_command() { return std::make_unique<Kinds>(); }
std::unique_ptr<Command> evaluate_networks_command() { return std::make_unique<Networks>(); }

}  // namespace cisdex::cli
