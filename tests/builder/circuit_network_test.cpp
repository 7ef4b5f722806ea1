#include <algorithm>
#include <array>

#include "builder/evaluate/measures.hpp"
#include "builder/models/circuit/ensemble.hpp"
#include "builder/models/circuit/fit.hpp"
#include "tests/support/catch.hpp"

namespace cisdex::circuit {
namespace {

constexpr std::size_t kInputs = 12;

std::vector<Ones> random_vectors(std::size_t count, std::uint64_t seed) {
  Random random(seed);
  std::vector<Ones> vectors(count);
  for (Ones& ones : vectors) {
    for (std::uint16_t input = 0; input < kInputs; ++input) {
      if (random.uniform() < 0.4) ones.push_back(input);
    }
  }
  return vectors;
}

/// Open where motifs 0 and 1 are both present, or 2 and 3. One AND alone would not test the hidden
/// layers, as a sum of two inputs ranks it perfectly.
std::vector<Example> planted(const std::vector<Ones>& vectors) {
  std::vector<Example> examples;
  for (const Ones& ones : vectors) {
    const auto has = [&](int input) { return std::ranges::count(ones, input) > 0; };
    examples.push_back({ones, (has(0) && has(1)) || (has(2) && has(3))});
  }
  return examples;
}

Network random_network(const Shape& shape, std::span<const Example> examples, std::uint64_t seed) {
  Network network(shape);
  Random random(seed);
  network.randomize(examples, random);
  // Off zero, so that no ReLU sits on its corner.
  for (float& weight : network.parameters()) weight += static_cast<float>(0.3 * random.normal());
  return network;
}

auto shapes() {
  return Catch::Generators::values<Shape>(
      {{kInputs, 5, 3, 1}, {kInputs, 10, 5, 1}, {kInputs, 1, 1}, {kInputs, 1}});
}

TEST_CASE("Gradients agree with finite differences") {
  const auto vectors = random_vectors(6, 1);
  const auto batch = planted(vectors);
  Network network = random_network(GENERATE(shapes()), batch, 2);
  std::vector<float> gradient(network.parameters().size());
  network.gradient(batch, gradient);
  CHECK(std::ranges::max(gradient) - std::ranges::min(gradient) > 0.01);
  for (std::size_t i = 0; i < gradient.size(); ++i) {
    constexpr float kStep = 5e-4F;
    Network moved = network;
    moved.parameters()[i] += kStep;
    const double above = moved.loss(batch);
    moved.parameters()[i] -= 2 * kStep;
    REQUIRE(gradient[i] == Approx((above - moved.loss(batch)) / (2 * kStep)).margin(1e-3));
  }
}

TEST_CASE("An ensemble gives the mean log-odds of its networks") {
  const auto vectors = random_vectors(20, 3);
  const auto examples = planted(vectors);
  const Shape shape = GENERATE(shapes());
  std::vector<Network> networks;
  networks.reserve(11);
  for (int seed = 0; seed < 11; ++seed) networks.push_back(random_network(shape, examples, seed));
  const Ensemble ensemble(networks);
  for (const Ones& ones : vectors) {
    double sum = 0;
    for (const Network& network : networks) {
      sum += network.loss(std::array{Example{ones, false}}) -
             network.loss(std::array{Example{ones, true}});
    }
    CHECK(ensemble.log_odds(ones) == Approx(sum / 11).margin(1e-5));
  }
}

TEST_CASE("The network learns planted pairs of motifs, which (0,0) ranks worse") {
  const auto vectors = random_vectors(6000, 4);
  const auto unseen = random_vectors(2000, 5);
  const auto accuracy = [&](const Shape& shape) {
    std::vector<Network> networks;
    networks.reserve(4);
    for (int i = 0; i < 4; ++i)
      networks.push_back(fit_network(shape, planted(vectors), Random(i)).network);
    const Ensemble ensemble(networks);
    std::vector<Labelled> scores;
    for (const Example& example : planted(unseen))
      scores.push_back({ensemble.log_odds(example.ones), example.open});
    return Ranking(scores).accuracy().auroc;
  };
  CHECK(accuracy({kInputs, 5, 3, 1}) > 0.999);
  CHECK(accuracy({kInputs, 1}) < 0.98);
}

TEST_CASE("Training stops early when there is nothing to learn") {
  const auto vectors = random_vectors(3000, 6);
  std::vector<Example> examples;
  examples.reserve(vectors.size());
  for (const Ones& ones : vectors) examples.push_back({ones, examples.size() % 2 == 0});
  const Fit fit = fit_network({kInputs + 1, 5, 3, 1}, examples, Random(1));
  CHECK(fit.epochs > 3);
  CHECK(fit.epochs < 50);
  CHECK(fit.network.weight(0, kInputs, 0) == 0);
}

}  // namespace
}  // namespace cisdex::circuit
