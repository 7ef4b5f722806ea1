#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "builder/util/random.hpp"

namespace cisdex::circuit {

/// A binary vector, as the indices of its ones in ascending order.
using Ones = std::vector<std::uint16_t>;
using OnesView = std::span<const std::uint16_t>;

struct Example {
  OnesView ones;
  bool open = false;
};

/// The widths of a network's layers: its inputs, any hidden layers, and one output.
using Shape = std::vector<std::size_t>;

/// Sparse binary inputs, ReLU hidden layers, and the log-odds of being open as its output.
class Network {
 public:
  /// All weights are zero.
  explicit Network(Shape shape);

  /// Draws weights from Glorot's uniform distribution. Those of inputs that none of `examples` has
  /// stay zero, as training would never correct them.
  void randomize(std::span<const Example> examples, Random& random);

  const Shape& shape() const { return shape_; }
  /// The weight into unit `to` of the layer after `layer`; `from` past the last unit is the bias.
  float weight(std::size_t layer, std::size_t from, std::size_t to) const {
    return parameters_[index(layer, from, to)];
  }
  float& weight(std::size_t layer, std::size_t from, std::size_t to) {
    return parameters_[index(layer, from, to)];
  }
  /// All weights, and padding whose gradient is always zero.
  std::span<float> parameters() { return parameters_; }

  /// The mean binary cross-entropy.
  double loss(std::span<const Example> examples) const;
  /// Writes the derivative of loss(batch) by each of parameters().
  void gradient(std::span<const Example> batch, std::span<float> gradient) const;

 private:
  class Pass;

  std::size_t stride(std::size_t layer) const;
  std::size_t index(std::size_t layer, std::size_t from, std::size_t to) const {
    return offsets_[layer] + from * stride(layer) + to;
  }

  Shape shape_;
  std::vector<std::size_t> offsets_;
  std::vector<float> parameters_;
};

}  // namespace cisdex::circuit
