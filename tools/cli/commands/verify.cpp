#include "builder/build/verify.hpp"

#include <fmt/format.h>

#include "builder/io/output.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/shared_options.hpp"

namespace cisdex::cli {
namespace {

class Verify final : public Command {
 public:
  Usage usage() const override {
    return {"verify", "Check a store's checksums, and a sample of its scores against its models",
            "cisdex verify gm12878.cisdex"};
  }

  void declare(Arguments& arguments) override {
    declare_store(arguments, store_);
    arguments.add("--samples", "N", samples_, "SNVs to score again, per track").range(1, 1e8);
  }

  void run(Reporter& reporter) override {
    const auto snapshot = Snapshot::open(store_, Access::kStreamed);
    const std::uint64_t bytes = verify_files(*snapshot, reporter);
    // A shard lacks the bases just past its ends, so its scores are checked after the merge.
    const bool whole = snapshot->catalog().shard_count == 1;
    const std::uint64_t scores = whole ? verify_scores(snapshot, samples_) : 0;
    Output().write(
        fmt::format("{}: OK; {} bytes match their checksums, and {} scores their models\n", store_,
                    bytes, scores));
  }

 private:
  std::string store_;
  int samples_ = 2000;
};

}  // namespace

std::unique_ptr<Command> verify_command() { return std::make_unique<Verify>(); }

}  // namespace cisdex::cli
