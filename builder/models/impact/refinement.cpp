#include "builder/models/impact/refinement.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "builder/models/impact/gradient.hpp"
#include "builder/util/random.hpp"

namespace cisdex::impact {
namespace {

using odds::kWidth;

/// A batch is split the same way at any thread count.
constexpr std::size_t kChunks = 8;
constexpr std::size_t kChunkSize = 16;
constexpr std::size_t kBatch = kChunks * kChunkSize;
constexpr std::size_t kMinSteps = 100;
/// A pass shows this many open windows at most, which bounds the time.
constexpr std::size_t kMaxPassLength = 200'000;

/// How one kind of parameter learns.
struct Rule {
  float rate = 0;
  float precision = 0;  ///< Of its normal prior, against the loss of the open windows.
};

constexpr Rule kEdit{0.02F, 1.6F};
constexpr Rule kSharpness{0.006F, 0};
constexpr Rule kThreshold{0.04F, 0.8F};
constexpr Rule kWeight{0.01F, 8};
constexpr Rule kComposition{0.01F, 0};

/// What all parameters share in one step of Adam (Kingma and Ba 2015).
struct Step {
  float rate = 0;       ///< With the correction for moments that start at zero.
  float prior = 0;      ///< One over the number of open windows.
  float averaging = 0;  ///< The share of this step in the average.
};

/// One number under descent, whose prior is centred on 0.
struct Parameter {
  float value = 0;
  float average = 0;
  float momentum = 0;
  float square = 0;

  /// `slope` is summed over a batch.
  void descend(float slope, const Rule& rule, const Step& step) {
    slope = slope / kBatch + rule.precision * step.prior * value;
    momentum += 0.1F * (slope - momentum);
    square += 0.01F * (slope * slope - square);
    value -= step.rate * rule.rate * momentum / (std::sqrt(square) + 1e-6F);
    average += step.averaging * (value - average);
  }
};

using Reading = float Parameter::*;

/// A factor's logs are its starting logs times a sharpness, plus an edit to each.
class Learner {
 public:
  explicit Learner(const Factor& start) : start_(start), weight_{start.weight} {
    for (auto& column : start_.matrix) {
      for (float& ratio : column) ratio = std::log(ratio);
    }
  }

  Factor factor(Reading reading) const {
    Matrix logs;
    for (std::size_t i = 0; i < kWidth; ++i) {
      for (Base base = 0; base < 4; ++base) {
        logs[i][base] =
            (1 + sharpness_.*reading) * start_.matrix[i][base] + edits_[i][base].*reading;
      }
    }
    return {start_.name, matrix_of_logs(logs),
            std::clamp(start_.threshold + shift_.*reading, -kMaxThreshold, kMaxThreshold),
            weight_.*reading};
  }

  void descend(const Gradient& gradient, std::size_t index, const Matrix& now, const Step& step) {
    const Matrix slopes = gradient.by_logs(index, now);
    float by_sharpness = 0;
    for (std::size_t i = 0; i < kWidth; ++i) {
      for (Base base = 0; base < 4; ++base) {
        by_sharpness += slopes[i][base] * start_.matrix[i][base];
        edits_[i][base].descend(slopes[i][base], kEdit, step);
      }
    }
    sharpness_.descend(by_sharpness, kSharpness, step);
    shift_.descend(gradient.by_threshold(index), kThreshold, step);
    weight_.descend(gradient.by_weight(index), kWeight, step);
  }

 private:
  Factor start_;  ///< With its matrix as logs.
  std::array<std::array<Parameter, 4>, kWidth> edits_{};
  Parameter sharpness_;
  Parameter shift_;
  Parameter weight_;
};

struct Learners {
  std::vector<Learner> factors;
  std::array<Parameter, Composition{}.size()> composition{};

  WindowModel model(Reading reading) const {
    WindowModel result;
    for (const Learner& learner : factors) result.factors.push_back(learner.factor(reading));
    std::ranges::transform(composition, result.composition.begin(), reading);
    return result;
  }

  void descend(const Gradient& gradient, const WindowModel& now, const Step& step) {
    for (std::size_t i = 0; i < factors.size(); ++i) {
      factors[i].descend(gradient, i, now.factors[i].matrix, step);
    }
    for (std::size_t i = 0; i < composition.size(); ++i) {
      composition[i].descend(gradient.by_composition()[i], kComposition, step);
    }
  }
};

/// In the second half the rate falls to zero, and the steps are averaged.
Step step_of(std::size_t index, std::size_t steps, std::size_t open_windows) {
  const auto done = static_cast<double>(index + 1);
  const double left = static_cast<double>(steps - index) / static_cast<double>(steps);
  const double correction = std::sqrt(1 - std::pow(0.99, done)) / (1 - std::pow(0.9, done));
  const std::size_t averaged = index < steps / 2 ? 1 : index - steps / 2 + 1;
  return {static_cast<float>(std::min(1.0, 2 * left) * correction),
          1 / static_cast<float>(open_windows), 1 / static_cast<float>(averaged)};
}

}  // namespace

WindowModel refine(const std::vector<Factor>& start, Examples examples, int passes,
                   std::uint64_t seed, Reporter& reporter) {
  Random random(seed, 2);
  random.shuffle(examples.open);
  random.shuffle(examples.closed);
  const std::size_t pass = 2 * std::min(examples.open.size(), kMaxPassLength);
  const std::size_t steps = std::max(kMinSteps, passes * pass / kBatch);

  Learners learners{{start.begin(), start.end()}};
  std::vector<Gradient> chunks(kChunks, Gradient(MotifBank(start).groups().size()));
  for (std::size_t step = 0; step < steps; ++step) {
    const WindowModel model = learners.model(&Parameter::value);
    const MotifBank bank(model.factors);
    tbb::parallel_for(std::size_t{0}, kChunks, [&](std::size_t chunk) {
      chunks[chunk].clear();
      const std::size_t first = step * kBatch + chunk * kChunkSize;
      for (std::size_t draw = first; draw < first + kChunkSize; ++draw) {
        const auto& windows = draw % 2 == 0 ? examples.open : examples.closed;
        const Window& window = *windows[draw / 2 % windows.size()];
        chunks[chunk].add(model, bank, window.stretch.bases, window.open, importance(window));
      }
    });
    for (std::size_t chunk = 1; chunk < kChunks; ++chunk) chunks[0].add(chunks[chunk]);
    learners.descend(chunks[0], model, step_of(step, steps, examples.open.size()));
    reporter.progress("impact: refining motifs", step + 1, steps);
  }
  return learners.model(&Parameter::average);
}

}  // namespace cisdex::impact
