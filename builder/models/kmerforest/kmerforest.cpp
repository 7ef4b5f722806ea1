#include "builder/models/kmerforest/kmerforest.hpp"

#include <fmt/format.h>

#include "builder/models/kmer_table/kmer_model.hpp"
#include "builder/models/kmerforest/forest.hpp"

namespace cisdex {
namespace {

std::string meaning_of(const KmerTable& table) {
  return fmt::format(
      "{}: the summed importance (MDA) of ALT's {}-mers less that of REF's{}; importance has no "
      "direction, so the sign is not opening or closing",
      table.conserved() ? "kmsaForest" : "kmerForest", table.k(),
      table.conserved() ? ", weighted by conservation" : "");
}

class GrownModel final : public KmerModel {
 public:
  GrownModel(const KmerTable& importance, Forest forest)
      : KmerModel(importance, meaning_of(importance)), forest_(std::move(forest)) {}

  float classify(const Stretch& window) const override { return forest_.classify(window); }

 private:
  Forest forest_;
};

std::unique_ptr<Model> train(Training& training) {
  ForestOptions options;
  options.k = training.integer("k", ForestOptions::kMinK, ForestOptions::kMaxK);
  options.trees = training.integer("trees", 1, 100'000);
  options.seed = training.seed;
  const Windows windows = training.windows(1);
  options.conserved = windows.front().stretch.conservation.has_value();
  if (options.conserved) training.parameters["conservation"] = "yes";
  Forest forest(windows, options, *training.reporter);
  const KmerTable importance(options.k, forest.importance(), options.conserved);
  return std::make_unique<GrownModel>(importance, std::move(forest));
}

std::unique_ptr<Model> load(ByteReader& in) {
  const KmerTable table = KmerTable::load(in);
  return std::make_unique<KmerModel>(table, meaning_of(table));
}

}  // namespace

ModelKind kmerforest_kind() {
  const ForestOptions usual;
  return {"kmerforest",
          false,
          {{"k", fmt::to_string(usual.k), "Bases in a k-mer, from 4 to 10"},
           {"trees", fmt::to_string(usual.trees), "Trees in the forest"}},
          train,
          load};
}

}  // namespace cisdex
