#include "builder/models/circuit/ensemble.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <array>

#include "schema/limits.hpp"

namespace cisdex::circuit {
namespace {

/// Networks that run together; a missing one has zero weights and adds nothing.
constexpr std::size_t kBundle = 8;
using Lanes = Eigen::Array<float, kBundle, 1>;

std::size_t padded(std::size_t replicates) {
  return (replicates + kBundle - 1) / kBundle * kBundle;
}

using Weight = Eigen::Map<const Lanes>;

// Each of these runs the part of a bundle whose weights are next, and moves past them.

[[gnu::always_inline]] inline void run_first_layer(const float*& weights, std::size_t inputs,
                                                   OnesView ones, std::span<Lanes> units) {
  const std::size_t stride = units.size() * kBundle;
  for (std::size_t to = 0; to < units.size(); ++to)
    units[to] = Weight(weights + inputs * stride + to * kBundle);
  for (const std::size_t one : ones) {
    for (std::size_t to = 0; to < units.size(); ++to)
      units[to] += Weight(weights + one * stride + to * kBundle);
  }
  weights += (inputs + 1) * stride;
}

[[gnu::always_inline]] inline void run_layer(const float*& weights, std::span<const Lanes> below,
                                             std::span<Lanes> units) {
  const float* biases = weights + below.size() * units.size() * kBundle;
  for (std::size_t to = 0; to < units.size(); ++to) units[to] = Weight(biases + to * kBundle);
  for (const Lanes& sum : below) {
    const Lanes active = sum.max(0);
    for (Lanes& unit : units) {
      unit += active * Weight(weights);
      weights += kBundle;
    }
  }
  weights += units.size() * kBundle;
}

Lanes run_bundle(const float*& weights, const Shape& shape, OnesView ones) {
  // With the default sizes as constants, the loops unroll and the units stay in registers.
  if (shape.size() == 4 && shape[1] == 5 && shape[2] == 3) {
    std::array<Lanes, 5> first;
    std::array<Lanes, 3> second;
    std::array<Lanes, 1> output;
    run_first_layer(weights, shape[0], ones, first);
    run_layer(weights, first, second);
    run_layer(weights, second, output);
    return output[0];
  }
  std::array<std::array<Lanes, kMaxUnits>, 2> buffers;
  const auto units = [&](std::size_t layer) {
    return std::span(buffers[layer % 2]).first(shape[layer]);
  };
  run_first_layer(weights, shape[0], ones, units(1));
  for (std::size_t layer = 2; layer < shape.size(); ++layer)
    run_layer(weights, units(layer - 1), units(layer));
  return units(shape.size() - 1)[0];
}

}  // namespace

Ensemble::Ensemble(std::span<const Network> networks)
    : shape_(networks.front().shape()),
      replicates_(networks.size()),
      weights_(padded(replicates_) * weights_each()) {
  for (std::size_t i = 0; i < replicates_; ++i) {
    std::size_t at = i / kBundle * kBundle * weights_each() + i % kBundle;
    for (std::size_t layer = 0; layer + 1 < shape_.size(); ++layer) {
      for (std::size_t from = 0; from <= shape_[layer]; ++from) {
        for (std::size_t to = 0; to < shape_[layer + 1]; ++to, at += kBundle) {
          weights_[at] = networks[i].weight(layer, from, to);
        }
      }
    }
  }
}

Ensemble::Ensemble(ByteReader& in) : shape_(in.count()) {
  ByteReader::require(shape_.size() >= 2 && shape_.size() <= kMaxHiddenLayers + 2);
  for (std::size_t layer = 0; layer < shape_.size(); ++layer) {
    shape_[layer] = in.varint();
    ByteReader::require(shape_[layer] > 0 &&
                        shape_[layer] <= (layer == 0 ? kMaxMotifs : kMaxUnits));
  }
  replicates_ = in.varint();
  ByteReader::require(shape_.back() == 1 && replicates_ > 0 && replicates_ <= kMaxReplicates);
  weights_ = in.array<float>();
  ByteReader::require(weights_.size() == padded(replicates_) * weights_each());
  ByteReader::require(std::ranges::all_of(weights_, [](float w) { return std::abs(w) < 1e4F; }));
}

void Ensemble::save(ByteWriter& out) const {
  out.varint(shape_.size());
  for (const std::size_t width : shape_) out.varint(width);
  out.varint(replicates_);
  out.array(weights_);
}

std::size_t Ensemble::weights_each() const {
  std::size_t count = 0;
  for (std::size_t layer = 1; layer < shape_.size(); ++layer) {
    count += (shape_[layer - 1] + 1) * shape_[layer];
  }
  return count;
}

float Ensemble::log_odds(OnesView ones) const {
  const float* weights = weights_.data();
  Lanes total = Lanes::Zero();
  for (std::size_t i = 0; i < replicates_; i += kBundle) total += run_bundle(weights, shape_, ones);
  // Eigen's own sum() would take an order that depends on the processor.
  const Eigen::Array4f halves = total.head<4>() + total.tail<4>();
  const float sum = (halves[0] + halves[2]) + (halves[1] + halves[3]);
  return sum / static_cast<float>(replicates_);
}

}  // namespace cisdex::circuit
