#include "builder/models/circuit/circuit.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <atomic>

#include "builder/evaluate/measures.hpp"
#include "builder/models/circuit/circuit_model.hpp"
#include "builder/models/circuit/fit.hpp"
#include "builder/motifs/thresholds.hpp"
#include "schema/limits.hpp"
#include "schema/text.hpp"

namespace cisdex::circuit {
namespace {

constexpr int kNegativesPerPositive = 5;
constexpr std::size_t kMinWindows = 16;
constexpr std::size_t kMaxBackgroundWindows = 10'000;
/// Heavier smoothing would shrink many changes that are 20-fold in the counts to less than that.
constexpr double kLightPseudoFrequency = 0.002;
/// Footprints this much rarer in closed windows than in open ones came from the peaks themselves.
constexpr double kLeakRatio = 0.01;

/// A zero is a layer left out, as the paper writes (1,0) and (0,0).
Shape shape_of(std::size_t inputs, const std::string& hidden) {
  Shape shape = {inputs};
  for (const std::string_view word : split(hidden, ',')) {
    const auto units = static_cast<std::size_t>(parse_integer(trim(word)).value_or(-1));
    if (units > kMaxUnits || shape.size() > kMaxHiddenLayers) {
      throw UsageError(fmt::format("--hidden takes up to {} sizes from 0 to {}, such as 5,3",
                                   kMaxHiddenLayers, kMaxUnits));
    }
    if (units > 0) shape.push_back(units);
  }
  shape.push_back(1);
  return shape;
}

Vocabulary vocabulary_of(const Training& training) {
  Vocabulary vocabulary;
  vocabulary.flank = training.integer("flank", 0, kMaxFlank);
  for (const Motif& motif : training.motifs) {
    vocabulary.motifs.push_back(resmoothed(motif, kLightPseudoFrequency));
  }
  const MotifLookup lookup(names_of(training.motifs));
  for (const std::string& name : training.footprint_motifs) {
    if (!lookup.find(name)) vocabulary.bare_names.push_back(name);
  }
  if (vocabulary.motifs.size() + vocabulary.bare_names.size() > kMaxMotifs) {
    throw InputError(fmt::format("the motifs and footprints name more than {} motifs", kMaxMotifs));
  }
  if (!vocabulary.bare_names.empty()) {
    training.reporter->note(
        fmt::format("circuit: {} of the footprints' motifs, such as {}, have no matrix in "
                    "--motifs; they change "
                    "only at SNPs whose log-odds the footprints give",
                    vocabulary.bare_names.size(), quote(vocabulary.bare_names[0])));
  }
  return vocabulary;
}

/// Thresholds that each motif reaches in about `rate` of the closed windows.
std::vector<float> thresholds_at_rate(std::span<const Motif> motifs, const Windows& windows,
                                      double rate) {
  const auto closed = static_cast<std::size_t>(std::ranges::count(windows, false, &Window::open));
  std::vector<std::span<const Base>> background;
  for (std::size_t i = windows.size() - closed; i < windows.size();
       i += closed / kMaxBackgroundWindows + 1) {
    background.emplace_back(windows[i].stretch.bases);
  }
  return background_thresholds(MotifScanner(log_ratios(motifs)), background, 1 - rate);
}

/// The windows' vectors. The examples point into `vectors`.
struct Examples {
  std::vector<Ones> vectors;
  std::vector<Example> list;
};

Examples examples_of(const Windows& windows, const Binder& binder) {
  Examples examples{std::vector<Ones>(windows.size()), std::vector<Example>(windows.size())};
  tbb::parallel_for(std::size_t{0}, windows.size(), [&](std::size_t i) {
    examples.vectors[i] = binder.in_window(windows[i].stretch);
    examples.list[i] = {examples.vectors[i], windows[i].open};
  });
  return examples;
}

double share_with_footprints(std::span<const Example> examples, bool open) {
  const auto bound = std::ranges::count_if(examples, [&](const Example& example) {
    return example.open == open && !example.ones.empty();
  });
  return static_cast<double>(bound) /
         static_cast<double>(std::ranges::count(examples, open, &Example::open));
}

void check_examples(std::span<const Example> examples, bool has_context) {
  if (examples.size() < kMinWindows) {
    throw InputError(fmt::format("circuit needs at least {} windows to train on", kMinWindows));
  }
  const double open = share_with_footprints(examples, true);
  const double closed = share_with_footprints(examples, false);
  if (open == 0)
    throw InputError("no open window has a footprint, so circuit has nothing to learn");
  if (has_context && closed < kLeakRatio * open) {
    throw InputError(fmt::format(
        "{:.1f}% of open windows have a footprint but {:.1f}% of closed ones, so the footprints "
        "come "
        "from the training peaks and would leak the label. Train circuit with --open or "
        "--footprints "
        "from many tissues, or with neither; one cell type's own may be used for scoring",
        100 * open, 100 * closed));
  }
}

std::vector<Network> fit_replicates(const Shape& shape, const std::vector<Example>& examples,
                                    int replicates, Training& training) {
  std::vector<Network> networks(replicates, Network(shape));
  std::atomic<int> done = 0;
  tbb::parallel_for(0, replicates, [&](int i) {
    networks[i] = fit_network(shape, examples, Random(training.seed, i + 1)).network;
    training.reporter->progress("Training circuit", ++done, replicates);
  });
  return networks;
}

void record_accuracy(const Ensemble& ensemble, std::span<const Example> test, Training& training) {
  std::vector<Labelled> scores;
  for (const Example& example : test)
    scores.push_back({ensemble.log_odds(example.ones), example.open});
  const Ranking ranking(scores);
  if (ranking.positives() == 0 || ranking.negatives() == 0) return;
  const std::string accuracy = fmt::format("{:.3f}", ranking.accuracy().auroc);
  training.parameters["test_auroc"] = accuracy;
  training.reporter->note(
      fmt::format("circuit: auROC {} on {} test windows", accuracy, test.size()));
}

std::unique_ptr<Model> train(Training& training) {
  Vocabulary vocabulary = vocabulary_of(training);
  const Shape shape = shape_of(vocabulary.names().size(), training.parameters.at("hidden"));
  const int replicates = training.integer("replicates", 1, kMaxReplicates);
  const double rate = training.number("match-rate", 0, 0.5);
  const double p_value =
      training.parameters.at("match-p").empty() ? 0 : training.number("match-p", 1e-9, 0.01);

  Windows windows = training.windows(kNegativesPerPositive);
  vocabulary.thresholds = p_value > 0 ? thresholds_at(vocabulary.motifs, p_value)
                                      : thresholds_at_rate(vocabulary.motifs, windows, rate);
  Binder binder(std::move(vocabulary));
  Examples examples = examples_of(windows, binder);
  const Stretch& sample = windows.at(0).stretch;
  training.parameters["footprints"] = sample.footprints ? "given"
                                      : sample.open     ? "matches in open regions"
                                                        : "matches";
  training.parameters["matrices"] = std::to_string(training.motifs.size());
  check_examples(examples.list, sample.footprints || sample.open);
  windows = Windows();

  // An eighth is kept for testing, and each replicate validates on another eighth of its own.
  std::vector<Example>& rest = examples.list;
  Random(training.seed).shuffle(rest);
  const std::vector<Example> test(rest.end() - std::ssize(rest) / 8, rest.end());
  rest.resize(rest.size() - test.size());
  Ensemble ensemble(fit_replicates(shape, rest, replicates, training));
  record_accuracy(ensemble, test, training);
  return std::make_unique<CircuitModel>(std::move(binder), std::move(ensemble));
}

std::unique_ptr<Model> load(ByteReader& in) {
  Vocabulary vocabulary = Vocabulary::load(in);
  Ensemble ensemble(in);
  ByteReader::require(ensemble.inputs() == vocabulary.names().size());
  return std::make_unique<CircuitModel>(Binder(std::move(vocabulary)), std::move(ensemble));
}

}  // namespace
}  // namespace cisdex::circuit

namespace cisdex {

ModelKind circuit_kind() {
  return {.name = "circuit",
          .needs_motifs = true,
          .options = {{"hidden", "5,3", "Sizes of the hidden layers; 0,0 is logistic regression"},
                      {"replicates", "8", "Networks to train and average"},
                      {"flank", "0", "Bases around a variant in which footprints count"},
                      {"match-rate", "0.066", "Share of closed windows that each motif matches"},
                      {"match-p", "", "Instead, the p-value of a match per position and strand"}},
          .train = circuit::train,
          .load = circuit::load,
          .reads_footprints = true,
          .bytes_per_snv = 6,
          .bytes_per_snv_in_open = 0.5};
}

}  // namespace cisdex
