#include "builder/import/import.hpp"

#include <algorithm>

#include "tools/cli/command.hpp"
#include "tools/cli/shared_options.hpp"

namespace cisdex::cli {
namespace {

class Import final : public Command {
 public:
  Usage usage() const override {
    return {"import", "Make tracks of other precomputed scores, in a new or existing store",
            "cisdex import gm12878.cisdex whole_genome_SNVs.tsv.gz --fields cadd=PHRED"};
  }

  void declare(Arguments& arguments) override {
    declare_store(arguments, request_.store);
    arguments
        .add("input", "INPUT", request_.input, "TSV, CSV, VCF, BCF or bigWig; - for standard input")
        .required();
    arguments
        .add("--fields", "A,TRACK=B", request_.fields.fields,
             "Only these columns or INFO keys; otherwise all the numeric ones")
        .commas();
    arguments.add("--prefix", "TEXT", request_.fields.prefix, "Put this before each track's name");
    arguments.add("--duplicates", "RULE", duplicates_, "Which of a variant's values to keep")
        .choices({kDuplicatesNames.begin(), kDuplicatesNames.end()});
    const std::string group = "A new store";
    declare_reference(arguments, request_.reference).group(group);
    arguments.add("--region", "REGION", request_.regions, "Only this part").many().group(group);
    arguments.add("--assembly", "NAME", request_.assembly, "Its name, if the lengths do not tell")
        .group(group);
    arguments.flag("-f,--force", request_.force, "Replace the store if it exists").group(group);
  }

  void run(Reporter& reporter) override {
    if (request_.reference.empty() &&
        (request_.force || !request_.regions.empty() || !request_.assembly.empty())) {
      throw UsageError("--region, --assembly and --force are for a new store, which needs -r");
    }
    request_.duplicates = static_cast<Duplicates>(std::ranges::find(kDuplicatesNames, duplicates_) -
                                                  kDuplicatesNames.begin());
    import_scores(request_, reporter);
  }

 private:
  ImportRequest request_;
  std::string duplicates_ = "largest";
};

}  // namespace

std::unique_ptr<Command> import_command() { return std::make_unique<Import>(); }

}  // namespace cisdex::cli
