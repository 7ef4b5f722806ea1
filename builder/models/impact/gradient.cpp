#include "builder/models/impact/gradient.hpp"

#include <algorithm>
#include <cmath>

namespace cisdex::impact {
namespace {

using odds::kLanes;
using odds::kWidth;

template <typename Values>
void add_to(Values& sum, const Values& more) {
  if constexpr (std::is_same_v<Values, float>) {
    sum += more;
  } else {
    for (std::size_t i = 0; i < sum.size(); ++i) add_to(sum[i], more[i]);
  }
}

}  // namespace

Gradient::Gradient(std::size_t groups) : log_ratios_(groups), weights_(groups) {}

void Gradient::clear() {
  std::ranges::fill(log_ratios_, odds::Matrices{});
  std::ranges::fill(weights_, odds::Lanes{});
  composition_ = {};
}

void Gradient::add(const WindowModel& model, const MotifBank& bank, std::span<const Base> bases,
                   bool open, float importance) {
  const std::size_t groups = weights_.size();
  lay_out_window(bases, sites_);
  // Each group's terms, with the zeros that count_bases() reads between them.
  const std::size_t stride = sites_.weights.size() + kWidth;
  if (terms_.size() != groups * stride + kWidth) terms_.assign(groups * stride + kWidth, {});
  const auto terms = [&](std::size_t group) { return &terms_[group * stride + kWidth]; };

  std::vector<odds::Lanes> row(groups);
  for (std::size_t i = 0; i < groups; ++i) row[i] = odds::pool(bank.groups()[i], sites_, terms(i));
  const Composition composition = composition_of(bases);
  const float logit = bank.logit(row) + model.composition_logit(composition);
  const float error = importance * (1 / (1 + std::exp(-logit)) - (open ? 1.0F : 0.0F));

  for (std::size_t i = 0; i < composition.size(); ++i) composition_[i] += error * composition[i];
  std::vector<odds::Lanes> by_odds(groups);
  for (std::size_t i = 0; i < model.factors.size(); ++i) {
    at(weights_, i) += error * at(row, i);
    at(by_odds, i) = error * model.factors[i].weight * std::exp(-at(row, i));
  }
  for (std::size_t i = 0; i < groups; ++i) {
    odds::count_bases(sites_, terms(i), by_odds[i], log_ratios_[i]);
  }
}

void Gradient::add(const Gradient& other) {
  add_to(log_ratios_, other.log_ratios_);
  add_to(weights_, other.weights_);
  add_to(composition_, other.composition_);
}

Matrix Gradient::by_logs(std::size_t factor, const Matrix& matrix) const {
  // Raising one log lowers the column's other ratios, which acts as a higher threshold does.
  const float shared = by_threshold(factor) / 4;
  Matrix slopes;
  for (std::size_t column = 0; column < kWidth; ++column) {
    for (Base base = 0; base < 4; ++base) {
      slopes[column][base] = log_ratios_[factor / kLanes][column][base][factor % kLanes] +
                             shared * matrix[column][base];
    }
  }
  return slopes;
}

float Gradient::by_threshold(std::size_t factor) const {
  // Every site has one base in the first column.
  float sum = 0;
  for (const odds::Lanes& base : log_ratios_[factor / kLanes][0]) sum -= base[factor % kLanes];
  return sum;
}

}  // namespace cisdex::impact
