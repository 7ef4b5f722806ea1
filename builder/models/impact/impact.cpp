#include "builder/models/impact/impact.hpp"

#include "builder/models/deltasvm/svm.hpp"
#include "builder/models/impact/impact_model.hpp"
#include "builder/models/impact/refinement.hpp"

namespace cisdex {
namespace impact {
namespace {

constexpr int kNegativesPerPositive = 3;
constexpr int kMaxFactors = 1024;
/// Of each class; bounds the time that the k-mer part takes.
constexpr std::size_t kMaxKmerWindows = 60'000;

KmerTable train_kmers(const Examples& examples, Reporter& reporter) {
  const Examples some = examples.thinned(std::min(kMaxKmerWindows, examples.open.size()));
  Windows windows;
  for (const Window* window : some.open) windows.push_back(*window);
  for (const Window* window : some.closed) windows.push_back(*window);
  return train_svm(windows, {}, reporter);
}

std::unique_ptr<Model> train(Training& training) {
  const int count = training.integer("factors", 1, kMaxFactors);
  const int passes = training.integer("passes", 1, 1000);
  const Windows windows = training.windows(kNegativesPerPositive);
  const Examples examples = Examples::of(windows);
  Reporter& reporter = *training.reporter;

  WindowModel model = refine(select_factors(training.motifs, examples, count), examples, passes,
                             training.seed, reporter);
  KmerTable table = train_kmers(examples, reporter);
  const Calibration calibration = Calibration::measure(MotifBank(model.factors), table, examples);
  return std::make_unique<ImpactModel>(std::move(model), std::move(table), calibration);
}

std::unique_ptr<Model> load(ByteReader& in) {
  WindowModel model = WindowModel::load(in);
  KmerTable table = KmerTable::load(in);
  return std::make_unique<ImpactModel>(std::move(model), std::move(table), Calibration::load(in));
}

}  // namespace
}  // namespace impact

ModelKind impact_kind() {
  return {"impact",
          true,
          {{"factors", "96", "Motifs to keep and refine; scoring time grows with them"},
           {"passes", "16", "Passes of gradient descent over the open windows"}},
          impact::train,
          impact::load};
}

}  // namespace cisdex
