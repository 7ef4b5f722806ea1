#include "builder/build/build.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/shared_options.hpp"

namespace cisdex::cli {
namespace {

class Add final : public Command {
 public:
  Usage usage() const override {
    return {"add", "Add a cell type's tracks to a store",
            "cisdex add gm12878.cisdex --peaks K562.narrowPeak.gz --motifs JASPAR.meme "
            "--prefix k562_"};
  }

  void declare(Arguments& arguments) override {
    declare_store(arguments, store_);
    arguments.add("-r,--reference", "FASTA", reference_,
                  "Train on the store's reference file, not on the bases that the store holds");
    declare_tracks(arguments, request_);
  }

  void run(Reporter& reporter) override { add_tracks(store_, reference_, request_, reporter); }

 private:
  std::string store_;
  std::string reference_;
  TrackRequest request_;
};

}  // namespace

std::unique_ptr<Command> add_command() { return std::make_unique<Add>(); }

}  // namespace cisdex::cli
