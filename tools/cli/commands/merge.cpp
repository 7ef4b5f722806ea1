#include "builder/build/merge.hpp"

#include "tools/cli/command.hpp"
#include "tools/cli/shared_options.hpp"

namespace cisdex::cli {
namespace {

class Merge final : public Command {
 public:
  Usage usage() const override {
    return {"merge", "Join shards, or cell types' stores, into one store",
            "cisdex merge shard1.cisdex shard2.cisdex shard3.cisdex -o gm12878.cisdex"};
  }

  void declare(Arguments& arguments) override {
    arguments.add("shards", "SHARD", parts_, "Every shard of each build, in any order").required();
    output_.declare(arguments, "STORE", "The directory to write").required();
  }

  void run(Reporter& reporter) override {
    merge_stores(parts_, output_.path, output_.force, reporter);
  }

 private:
  std::vector<std::string> parts_;
  OutputOptions output_;
};

}  // namespace

std::unique_ptr<Command> merge_command() { return std::make_unique<Merge>(); }

}  // namespace cisdex::cli
