#include "builder/models/impact/context_weight.hpp"

#include <algorithm>

namespace cisdex::impact {
namespace {

constexpr float kFloor = 0.3F;
/// A peak's lift halves this far from its summit, or at a quarter of its length if that is more.
constexpr float kHalfLiftAt = 75;
/// A peak lifts nothing this far from its ends.
constexpr Position kReach = 1000;
static_assert(kReach <= kContextReach);

float weight_by(const Peak& peak, Interval place) {
  if (place.end <= peak.begin - kReach || place.begin >= peak.end + kReach) return kFloor;
  const Position gap =
      std::max({Position{0}, place.begin - peak.summit, peak.summit + 1 - place.end});
  const float distance = static_cast<float>(gap) /
                         std::max(kHalfLiftAt, static_cast<float>(peak.end - peak.begin) / 4);
  return kFloor + (0.5F + peak.strength) / (1 + distance * distance);
}

}  // namespace

float context_weight(const Stretch& stretch, Interval place) {
  if (!stretch.peaks) return 1;
  float weight = kFloor;
  for (const Peak& peak : *stretch.peaks) weight = std::max(weight, weight_by(peak, place));
  return weight;
}

void context_weights(const Stretch& stretch, Position begin, std::span<float> weights) {
  std::ranges::fill(weights, stretch.peaks ? kFloor : 1);
  if (!stretch.peaks) return;
  for (const Peak& peak : *stretch.peaks) {
    const Position end = std::min(begin + std::ssize(weights), peak.end + kReach);
    for (Position at = std::max(begin, peak.begin - kReach); at < end; ++at) {
      weights[at - begin] = std::max(weights[at - begin], weight_by(peak, {at, at + 1}));
    }
  }
}

}  // namespace cisdex::impact
