#include "builder/models/circuit/fit.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace cisdex::circuit {
namespace {

/// A slight L2 penalty steadies the weights of rare motifs. Like a prior, it fades as data grows.
float penalty_for(std::size_t examples) {
  return std::min(1e-3F, 50 / static_cast<float>(examples));
}

/// Adadelta (Zeiler 2012), on the loss and an L2 penalty.
class Adadelta {
 public:
  Adadelta(std::size_t size, float penalty)
      : penalty_(penalty), gradients_(size, kEpsilon), updates_(size, kEpsilon) {}

  void step(std::span<float> parameters, std::span<const float> gradient) {
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      const float slope = gradient[i] + penalty_ * parameters[i];
      gradients_[i] = mean_square(gradients_[i], slope);
      const float update = std::sqrt(updates_[i] / gradients_[i]) * slope;
      updates_[i] = mean_square(updates_[i], update);
      parameters[i] -= update;
    }
  }

 private:
  static constexpr float kDecay = 0.95F;
  static constexpr float kEpsilon = 1e-6F;

  /// The running means include epsilon, so they never decay into slow subnormal numbers.
  static float mean_square(float mean, float value) {
    return kDecay * mean + (1 - kDecay) * (value * value + kEpsilon);
  }

  float penalty_;
  std::vector<float> gradients_;
  std::vector<float> updates_;
};

}  // namespace

Fit fit_network(const Shape& shape, std::vector<Example> examples, Random random,
                Schedule schedule) {
  random.shuffle(examples);
  const auto validation = std::span(examples).first(examples.size() / 7);
  auto training = std::span(examples).subspan(validation.size());

  Network network(shape);
  network.randomize(training, random);
  std::vector<float> gradient(network.parameters().size());
  Adadelta optimizer(gradient.size(), penalty_for(training.size()));
  Fit fit{network};
  double lowest = std::numeric_limits<double>::infinity();
  for (int stale = 0; fit.epochs < schedule.max_epochs && stale < schedule.patience; ++fit.epochs) {
    random.shuffle(training);
    for (std::size_t first = 0; first < training.size(); first += kBatchSize) {
      network.gradient(training.subspan(first, std::min(kBatchSize, training.size() - first)),
                       gradient);
      optimizer.step(network.parameters(), gradient);
    }
    ++stale;
    if (const double loss = network.loss(validation); loss < lowest) {
      lowest = loss;
      fit.network = network;
      stale = 0;
    }
  }
  return fit;
}

}  // namespace cisdex::circuit
