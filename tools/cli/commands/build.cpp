#include "builder/build/build.hpp"

#include "schema/text.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/shared_options.hpp"

namespace cisdex::cli {
namespace {

class Build final : public Command {
 public:
  Usage usage() const override {
    return {"build", "Train models, score every SNV and known variant, and write a store",
            "cisdex build -r hg19.fa.gz --peaks GM12878.narrowPeak.gz --motifs JASPAR.meme "
            "--variants chr*.vcf.gz -o gm12878.cisdex"};
  }

  void declare(Arguments& arguments) override {
    declare_reference(arguments, request_.reference).required();
    output_.declare(arguments, "STORE", "The directory to write").required();
    KnownSources& known = request_.known;
    arguments.add("--variants", "VCF", known.variants, "Known variants: VCF or BCF").many();
    arguments.add("--info", "A,B", known.info, "INFO fields to keep, besides AF").commas();
    arguments.add("--merges", "FILE", known.merges, "dbSNP's RsMergeArch or RefSNP JSON").many();
    arguments.add("--region", "REGION", request_.regions, "Build only this part").many();
    arguments.add("--shard", "I/N", shard_, "Build only the Ith of N parts, for cisdex merge");
    arguments.add("--assembly", "NAME", request_.assembly, "Its name, if the lengths do not tell");
    declare_tracks(arguments, request_.tracks);
  }

  void run(Reporter& reporter) override {
    std::string_view shard = shard_;
    const std::int64_t index = parse_integer(take_until(shard, '/')).value_or(0);
    const std::int64_t count = parse_integer(shard).value_or(0);
    if (index < 1 || index > count || count > 1000) {
      throw UsageError("--shard takes I/N, with I from 1 to N and N at most 1000");
    }
    request_.shard = static_cast<int>(index);
    request_.shard_count = static_cast<int>(count);
    request_.store = output_.path;
    request_.force = output_.force;
    build_store(request_, reporter);
  }

 private:
  BuildRequest request_;
  OutputOptions output_;
  std::string shard_ = "1/1";
};

}  // namespace

std::unique_ptr<Command> build_command() { return std::make_unique<Build>(); }

}  // namespace cisdex::cli
