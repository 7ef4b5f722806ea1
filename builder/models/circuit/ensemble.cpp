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

/// Runs the bundle whose weights are next, and moves past them.
Lanes run_bundle(const Shape& shape, const float*& weights, OnesView ones) {
  std::array<std::array<Lanes, kMaxUnits>, 2> units;
  std::size_t width = shape[1];
  const auto weight = [&](std::size_t from, std::size_t to) {
    return Eigen::Map<const Lanes>(weights + (from * width + to) * kBundle);
  };
  for (std::size_t to = 0; to < width; ++to) units[1][to] = weight(shape[0], to);
  for (const std::size_t one : ones) {
    for (std::size_t to = 0; to < width; ++to) units[1][to] += weight(one, to);
  }
  weights += (shape[0] + 1) * width * kBundle;
  for (std::size_t layer = 1; layer + 1 < shape.size(); ++layer) {
    const std::span<const Lanes> below(units[layer % 2].data(), width);
    width = shape[layer + 1];
    for (std::size_t to = 0; to < width; ++to) {
      Lanes sum = weight(below.size(), to);
      for (std::size_t from = 0; from < below.size(); ++from) {
        sum += below[from].max(0) * weight(from, to);
      }
      units[(layer + 1) % 2][to] = sum;
    }
    weights += (below.size() + 1) * width * kBundle;
  }
  return units[(shape.size() - 1) % 2][0];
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
  for (std::size_t i = 0; i < replicates_; i += kBundle) total += run_bundle(shape_, weights, ones);
  // Eigen's own sum() would take an order that depends on the processor.
  float sum = 0;
  for (const float lane : total) sum += lane;
  return sum / static_cast<float>(replicates_);
}

}  // namespace cisdex::circuit
