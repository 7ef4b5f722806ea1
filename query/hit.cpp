#include "cisdex/hit.hpp"

#include <algorithm>
#include <cmath>

#include "query/cursor_state.hpp"
#include "schema/text.hpp"

namespace cisdex {

bool MotifEffect::is(std::string_view name) const {
  const std::string wanted = lower(name);
  const std::string factor = lower(motif->factor);
  if (wanted == factor || wanted == lower(motif->id)) return true;
  // JASPAR writes a dimer as FOS::JUN, and a factor's second motif as JUN(var.2).
  std::string_view parts = std::string_view(factor).substr(0, factor.find('('));
  if (parts == wanted) return true;
  while (!parts.empty()) {
    if (take_until(parts, ':') == wanted) return !wanted.empty();
  }
  return false;
}

std::optional<float> Hit::score(Track track) const {
  if (status_ != Status::kOk) return std::nullopt;
  const std::optional<Decimal> stored = cursor_->reader(track).stored(variant_);
  if (!stored) return std::nullopt;
  return track.state().value(*stored);
}

std::optional<Decimal> Hit::exact_score(Track track) const {
  if (status_ != Status::kOk) return std::nullopt;
  const std::optional<Decimal> stored = cursor_->reader(track).stored(variant_);
  if (!stored) return std::nullopt;
  return track.state().exact(*stored);
}

std::optional<float> Hit::percentile(Track track) const {
  const std::optional<float> value = score(track);
  if (!value) return std::nullopt;
  const float rank = track.percentile(*value);
  return std::isnan(rank) ? std::nullopt : std::optional(rank);
}

std::vector<MotifEffect> Hit::motifs(Track track) const {
  std::vector<MotifEffect> effects;
  if (status_ != Status::kOk) return effects;
  for (const MotifChange& change : cursor_->reader(track).motifs(variant_)) {
    effects.push_back({&track.motifs().at(change.motif), change.change});
  }
  std::ranges::stable_sort(effects, std::greater(),
                           [](const MotifEffect& effect) { return std::abs(effect.change); });
  return effects;
}

bool Hit::known() const { return cursor_->known(variant_) != nullptr; }

std::string Hit::ids() const {
  const Known* record = cursor_->known(variant_);
  if (record == nullptr) return {};
  return found_by_ ? record->ids + ';' + found_by_->text() : record->ids;
}

std::optional<Decimal> Hit::frequency() const {
  const Known* record = cursor_->known(variant_);
  return record == nullptr ? std::nullopt : record->frequency;
}

std::string Hit::info(std::size_t field) const {
  const Known* record = cursor_->known(variant_);
  if (record == nullptr) return {};
  std::string_view values = record->info;
  for (; field > 0 && !values.empty(); --field) take_until(values, '\t');
  return std::string(take_until(values, '\t'));
}

}  // namespace cisdex
