#include "builder/models/deltasvm/deltasvm.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "builder/models/deltasvm/gapped_kmers.hpp"
#include "builder/models/deltasvm/svm.hpp"
#include "builder/models/deltasvm/weight_table.hpp"
#include "builder/models/kmer_table/kmer_model.hpp"

namespace cisdex {
namespace {

std::unique_ptr<Model> model_of(KmerTable table) {
  std::string meaning = fmt::format(
      "deltaSVM: the summed SVM weight of ALT's {}-mers less that of REF's; above 0, ALT opens "
      "chromatin",
      table.k());
  return std::make_unique<KmerModel>(std::move(table), std::move(meaning));
}

std::unique_ptr<Model> train(Training& training) {
  if (const std::string path = training.parameters.at("weights"); !path.empty()) {
    KmerTable table = read_weight_table(path);
    training.parameters = {{"weights", std::filesystem::path(path).filename()},
                           {"length", std::to_string(table.k())}};
    return model_of(std::move(table));
  }
  SvmOptions options;
  options.length = training.integer("length", 2, GappedKmers::kMaxLength);
  options.informative = training.integer("informative", 1, options.length);
  options.cost = training.number("cost", 1e-4, 1e4);
  return model_of(train_svm(training.windows(1), options, *training.reporter));
}

std::unique_ptr<Model> load(ByteReader& in) { return model_of(KmerTable::load(in)); }

}  // namespace

ModelKind deltasvm_kind() {
  const SvmOptions usual;
  return {"deltasvm",
          false,
          {{"length", fmt::to_string(usual.length), "Bases in a word"},
           {"informative", fmt::to_string(usual.informative),
            "Those that are not gaps; all of them gives kmer-SVM"},
           {"cost", fmt::to_string(usual.cost), "The SVM's C; lower is smoother"},
           {"weights", "", "Read a published table of k-mer weights, and do not train", true}},
          train,
          load};
}

}  // namespace cisdex
