#include "builder/models/impact/window_model.hpp"

#include <algorithm>
#include <numeric>

#include "schema/limits.hpp"

namespace cisdex::impact {

Composition composition_of(std::span<const Base> bases) {
  std::array<std::array<int, 5>, 5> counts{};
  for (std::size_t i = 1; i < bases.size(); ++i) ++counts[bases[i - 1]][bases[i]];
  Composition values{1};
  float sum = 0;
  for (Base first = 0; first < 4; ++first) {
    for (Base second = 0; second < 4; ++second) {
      sum += values[1 + 4 * first + second] =
          static_cast<float>(counts[first][second] + counts[complement(second)][complement(first)]);
    }
  }
  for (float& value : std::span(values).subspan(1)) value = sum == 0 ? 0 : 16 * value / sum - 1;
  return values;
}

float WindowModel::composition_logit(const Composition& values) const {
  return std::inner_product(values.begin(), values.end(), composition.begin(), 0.0F);
}

void WindowModel::save(ByteWriter& out) const {
  out.varint(factors.size());
  for (const Factor& factor : factors) {
    out.text(factor.name.id);
    out.text(factor.name.factor);
    for (const auto& column : factor.matrix) {
      for (const float ratio : column) out.fixed(ratio);
    }
    out.fixed(factor.threshold);
    out.fixed(factor.weight);
  }
  for (const float weight : composition) out.fixed(weight);
}

WindowModel WindowModel::load(ByteReader& in) {
  constexpr float kMaxWeight = 1e6F;
  const std::size_t count = in.count();
  ByteReader::require(count > 0 && count <= kMaxMotifs);
  WindowModel model{std::vector<Factor>(count)};
  for (Factor& factor : model.factors) {
    factor.name.id = in.text();
    factor.name.factor = in.text();
    for (auto& column : factor.matrix) {
      for (float& ratio : column) ratio = read_between(in, kMinRatio, 4);
    }
    factor.threshold = read_between(in, -kMaxThreshold, kMaxThreshold);
    factor.weight = read_between(in, -kMaxWeight, kMaxWeight);
  }
  for (float& weight : model.composition) weight = read_between(in, -kMaxWeight, kMaxWeight);
  return model;
}

float read_between(ByteReader& in, float low, float high) {
  const auto value = in.fixed<float>();
  ByteReader::require(value >= low && value <= high);
  return value;
}

}  // namespace cisdex::impact
