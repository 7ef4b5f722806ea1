#include "builder/models/impact/context_weight.hpp"

#include <algorithm>
#include <vector>

namespace cisdex::impact {
namespace {

constexpr float kFloor = 0.3F;
/// A peak's lift halves this far from its summit, or at a quarter of its length if that is more.
constexpr float kHalfLiftAt = 75;
/// A cluster of peaks, such as a promoter, depends less on any one base than a lone peak does.
constexpr float kDampingPerPeak = 0.25F;
/// A peak counts this far from its ends.
constexpr Position kReach = 1000;
static_assert(kReach <= kContextReach);

/// The peaks within reach of one place.
struct Nearby {
  float lift = 0;
  int count = 0;

  void add(const Peak& peak, Interval place) {
    const Position gap =
        std::max({Position{0}, place.begin - peak.summit, peak.summit + 1 - place.end});
    const float half = std::max(kHalfLiftAt, static_cast<float>(peak.end - peak.begin) / 4);
    const float distance = static_cast<float>(gap) / half;
    lift = std::max(lift, (0.5F + peak.strength) / (1 + distance * distance));
    ++count;
  }
  float weight() const {
    return kFloor + lift / (1 + kDampingPerPeak * static_cast<float>(count - 1));
  }
};

}  // namespace

float context_weight(const Stretch& stretch, Interval place) {
  if (!stretch.peaks) return 1;
  Nearby nearby;
  for (const Peak& peak : *stretch.peaks) {
    if (place.end > peak.begin - kReach && place.begin < peak.end + kReach) nearby.add(peak, place);
  }
  return nearby.weight();
}

void context_weights(const Stretch& stretch, Position begin, std::span<float> weights) {
  if (!stretch.peaks) {
    std::ranges::fill(weights, 1);
    return;
  }
  std::vector<Nearby> nearby(weights.size());
  for (const Peak& peak : *stretch.peaks) {
    const Position end = std::min(begin + std::ssize(weights), peak.end + kReach);
    for (Position at = std::max(begin, peak.begin - kReach); at < end; ++at) {
      nearby[at - begin].add(peak, {at, at + 1});
    }
  }
  std::ranges::transform(nearby, weights.begin(), &Nearby::weight);
}

}  // namespace cisdex::impact
