#include "store/snapshot.hpp"
#include "store/store_writer.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/shared_options.hpp"

namespace cisdex::cli {
namespace {

class Remove final : public Command {
 public:
  Usage usage() const override {
    return {"remove", "Remove tracks from a store",
            "cisdex remove gm12878.cisdex kmerforest deltasvm"};
  }

  void declare(Arguments& arguments) override {
    declare_store(arguments, store_);
    arguments.add("tracks", "TRACK", tracks_, "The tracks to remove").commas().required();
  }

  void run(Reporter& /*reporter*/) override {
    StoreWriter writer(store_, StoreWriter::Mode::kChange);
    Catalog catalog = Snapshot::open(store_, Access::kStreamed)->catalog();
    for (const std::string& name : tracks_) catalog.remove_track(name);
    writer.publish(std::move(catalog));
  }

 private:
  std::string store_;
  std::vector<std::string> tracks_;
};

}  // namespace

std::unique_ptr<Command> remove_command() { return std::make_unique<Remove>(); }

}  // namespace cisdex::cli
