#include "builder/models/impact/motif_bank.hpp"

#include <algorithm>
#include <cmath>

namespace cisdex::impact {
namespace {

using odds::kLanes;
using odds::kWidth;

/// A site counts half this far from the middle, as a share of the window's length.
constexpr float kHalfWeightAt = 0.13F;

Matrix reverse_complement(Matrix matrix) {
  std::ranges::reverse(matrix);
  for (auto& column : matrix) std::ranges::reverse(column);
  return matrix;
}

void pack(const Matrix& matrix, float scale, std::size_t strand, std::size_t lane,
          odds::Group& group) {
  for (std::size_t step = 0; step < kWidth / 2; ++step) {
    for (Base first = 0; first < 4; ++first) {
      for (Base second = 0; second < 4; ++second) {
        group.pairs[step][5 * first + second][strand][lane] =
            matrix[2 * step][first] * matrix[2 * step + 1][second] * (step == 0 ? scale : 1);
      }
    }
  }
  for (std::size_t column = 0; column < kWidth; ++column) {
    for (Base ref = 0; ref < 4; ++ref) {
      for (int rank = 0; rank < kAlts; ++rank) {
        group.ratios[column][ref][rank][strand][lane] =
            matrix[column][alt_of_rank(ref, rank)] / matrix[column][ref];
      }
    }
  }
}

}  // namespace

Matrix matrix_of_logs(const Matrix& logs) {
  Matrix matrix;
  for (std::size_t column = 0; column < kWidth; ++column) {
    float sum = 0;
    for (Base base = 0; base < 4; ++base)
      sum += matrix[column][base] = std::exp(logs[column][base]);
    for (float& ratio : matrix[column]) ratio = std::clamp(4 * ratio / sum, kMinRatio, 4.0F);
  }
  return matrix;
}

void lay_out(std::span<const Base> bases, odds::Sites& sites) {
  sites.weights.assign(bases.size() < kWidth ? 0 : bases.size() - kWidth + 1, 1);
  sites.pairs.resize(bases.size());
  for (std::size_t i = 1; i < bases.size(); ++i) sites.pairs[i - 1] = 5 * bases[i - 1] + bases[i];
}

void lay_out_window(std::span<const Base> bases, odds::Sites& sites) {
  lay_out(bases, sites);
  const auto count = static_cast<int>(sites.weights.size());
  const float unit = 0.5F / (kHalfWeightAt * static_cast<float>(bases.size()));
  for (int site = 0; site < count; ++site) {
    const float distance = static_cast<float>(2 * site + 1 - count) * unit;
    sites.weights[site] = 1 / (1 + distance * distance);
  }
  for (auto& places : sites.places) places.clear();
  for (std::uint32_t i = 0; i < bases.size(); ++i) sites.places[bases[i]].push_back(i);
}

MotifBank::MotifBank(std::span<const Factor> factors)
    : groups_((factors.size() + kLanes - 1) / kLanes), weights_(groups_.size()) {
  for (std::size_t i = 0; i < factors.size(); ++i) {
    const Factor& factor = factors[i];
    const float scale = std::exp(-factor.threshold);
    pack(factor.matrix, scale, 0, i % kLanes, groups_[i / kLanes]);
    pack(reverse_complement(factor.matrix), scale, 1, i % kLanes, groups_[i / kLanes]);
    at(weights_, i) = factor.weight;
  }
}

std::vector<odds::Lanes> MotifBank::occupancies(const odds::Sites& sites) const {
  std::vector<odds::Lanes> row(groups_.size());
  for (std::size_t i = 0; i < row.size(); ++i) row[i] = odds::pool(groups_[i], sites, nullptr);
  return row;
}

void MotifBank::snv_occupancies(const Base* bases, std::size_t count,
                                std::vector<odds::Lanes>& rows) const {
  rows.resize(count * odds::kAlleles * groups_.size());
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    odds::substitute(groups_[i], bases, count, &rows[i], groups_.size());
  }
}

float MotifBank::logit(std::span<const odds::Lanes> row) const {
  float sum = 0;
  logits(row, &sum);
  return sum;
}

}  // namespace cisdex::impact
