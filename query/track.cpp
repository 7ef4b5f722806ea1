#include "cisdex/track.hpp"

#include "query/store_state.hpp"

namespace cisdex {

const std::string& Track::name() const { return state_->record->name; }
const std::string& Track::kind() const { return state_->record->kind; }
const std::string& Track::meaning() const { return state_->record->meaning; }

const std::map<std::string, std::string>& Track::parameters() const {
  return state_->record->parameters;
}

const std::vector<MotifName>& Track::motifs() const {
  return state_->lazy_motifs.get([&] { return decode_motif_names(state_->record->motifs); });
}

TrackStatistics Track::statistics() const {
  const Distribution scores = Distribution::decode(state_->record->distribution);
  return {scores.count(), scores.min(), scores.max(), scores.mean(), scores.deviation()};
}

double Track::tolerance() const { return state_->record->step.value() / 2; }

float Track::percentile(float score) const {
  const auto make = [&] {
    return Percentiles(Distribution::decode(state_->record->distribution), !state_->imported);
  };
  return state_->lazy_percentiles.get(make).of(score);
}

}  // namespace cisdex
