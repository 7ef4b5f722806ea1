#include "builder/models/circuit/network.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

namespace cisdex::circuit {
namespace {

using Eigen::Index;
using Matrix = Eigen::MatrixXf;

/// The first layer is padded to whole blocks, which are summed in registers.
constexpr Index kBlock = 8;
using Block = Eigen::Matrix<float, kBlock, 1>;

}  // namespace

/// One batch on its way through the network. Matrices have a column per example.
class Network::Pass {
 public:
  Pass(const Network& network, std::span<const Example> batch)
      : network_(network), batch_(batch), sums_(network.shape_.size() - 1) {
    gather();
    for (std::size_t layer = 1; layer < sums_.size(); ++layer) {
      Matrix& below = sums_[layer - 1];
      below = below.cwiseMax(0);
      const auto weights = view<const Matrix>(network_.parameters_.data(), layer);
      sums_[layer].noalias() = weights.leftCols(units(layer)) * below.topRows(units(layer));
      sums_[layer].colwise() += weights.col(units(layer));
    }
  }

  double total_loss() const {
    double total = 0;
    for (Index i = 0; i < std::ssize(batch_); ++i) {
      const float wrong = batch_[i].open ? -sums_.back()(0, i) : sums_.back()(0, i);
      total += std::max(wrong, 0.0F) + std::log1p(std::exp(-std::abs(wrong)));
    }
    return total;
  }

  /// Adds to a zeroed `gradient`.
  void backward(float* gradient) const {
    Matrix slopes = Matrix::Zero(sums_.back().rows(), std::ssize(batch_));
    for (Index i = 0; i < slopes.cols(); ++i) {
      const float predicted = 1 / (1 + std::exp(-sums_.back()(0, i)));
      slopes(0, i) =
          (predicted - (batch_[i].open ? 1.0F : 0.0F)) / static_cast<float>(slopes.cols());
    }
    for (std::size_t layer = sums_.size() - 1; layer > 0; --layer) {
      const Matrix& below = sums_[layer - 1];
      const Index width = units(layer);
      auto derivatives = view<Matrix>(gradient, layer);
      derivatives.leftCols(width).noalias() = slopes * below.topRows(width).transpose();
      derivatives.col(width) = slopes.rowwise().sum();
      const auto weights = view<const Matrix>(network_.parameters_.data(), layer);
      Matrix lower = Matrix::Zero(below.rows(), below.cols());
      lower.topRows(width).noalias() = weights.leftCols(width).transpose() * slopes;
      slopes = lower.cwiseProduct((below.array() > 0).cast<float>().matrix());
    }
    scatter(slopes, view<Matrix>(gradient, 0));
  }

 private:
  Index units(std::size_t layer) const { return static_cast<Index>(network_.shape_[layer]); }

  /// A layer's weights, with a column per unit that feeds it and the biases last.
  template <typename Type, typename Float>
  Eigen::Map<Type> view(Float* values, std::size_t layer) const {
    return {values + network_.offsets_[layer], static_cast<Index>(network_.stride(layer)),
            units(layer) + 1};
  }

  void gather() {
    const auto weights = view<const Matrix>(network_.parameters_.data(), 0);
    sums_[0].resize(weights.rows(), std::ssize(batch_));
    for (const Example& example : batch_) __builtin_prefetch(example.ones.data());
    for (Index i = 0; i < std::ssize(batch_); ++i) {
      for (Index row = 0; row < weights.rows(); row += kBlock) {
        Block sum = weights.block<kBlock, 1>(row, units(0));
        for (const Index one : batch_[i].ones) sum += weights.block<kBlock, 1>(row, one);
        sums_[0].block<kBlock, 1>(row, i) = sum;
      }
    }
  }

  void scatter(const Matrix& slopes, Eigen::Map<Matrix> derivatives) const {
    for (Index i = 0; i < std::ssize(batch_); ++i) {
      for (Index row = 0; row < slopes.rows(); row += kBlock) {
        const Block slope = slopes.block<kBlock, 1>(row, i);
        derivatives.block<kBlock, 1>(row, units(0)) += slope;
        for (const Index one : batch_[i].ones) derivatives.block<kBlock, 1>(row, one) += slope;
      }
    }
  }

  const Network& network_;
  std::span<const Example> batch_;
  std::vector<Matrix> sums_;  ///< What each layer passes on: after ReLU, but for the last.
};

Network::Network(Shape shape) : shape_(std::move(shape)) {
  for (std::size_t layer = 0; layer + 1 < shape_.size(); ++layer) {
    offsets_.push_back(parameters_.size());
    parameters_.resize(index(layer, shape_[layer] + 1, 0));
  }
}

std::size_t Network::stride(std::size_t layer) const {
  return layer == 0 ? (shape_[1] + kBlock - 1) / kBlock * kBlock : shape_[layer + 1];
}

void Network::randomize(std::span<const Example> examples, Random& random) {
  std::vector<char> seen(shape_[0]);
  for (const Example& example : examples) {
    for (const std::uint16_t one : example.ones) seen[one] = 1;
  }
  for (std::size_t layer = 0; layer < offsets_.size(); ++layer) {
    const double limit = std::sqrt(6.0 / static_cast<double>(shape_[layer] + shape_[layer + 1]));
    for (std::size_t from = 0; from < shape_[layer]; ++from) {
      if (layer == 0 && seen[from] == 0) continue;
      for (std::size_t to = 0; to < shape_[layer + 1]; ++to) {
        weight(layer, from, to) = static_cast<float>(limit * (2 * random.uniform() - 1));
      }
    }
  }
}

double Network::loss(std::span<const Example> examples) const {
  constexpr std::size_t kChunk = 256;
  double total = 0;
  for (std::size_t first = 0; first < examples.size(); first += kChunk) {
    total += Pass(*this, examples.subspan(first, std::min(kChunk, examples.size() - first)))
                 .total_loss();
  }
  return total / static_cast<double>(examples.size());
}

void Network::gradient(std::span<const Example> batch, std::span<float> gradient) const {
  std::ranges::fill(gradient, 0.0F);
  Pass(*this, batch).backward(gradient.data());
}

}  // namespace cisdex::circuit
