#pragma once

#include <algorithm>
#include <span>

#include "builder/genome/genome.hpp"
#include "builder/genome/haplotypes.hpp"
#include "builder/models/trained_model.hpp"

namespace cisdex {

/// Scores single variants with several models, fetching the sequence once. Thread-safe.
class ModelSet {
 public:
  /// Both must outlive this.
  ModelSet(const Genome& genome, std::span<const TrainedModel> models)
      : genome_(genome), models_(models) {
    for (const TrainedModel& trained : models) {
      flank_ = std::max(flank_, trained.model->traits().flank);
    }
  }

  std::size_t size() const { return models_.size(); }

  /// Calls `take` with each model's VariantScore, in order. `variant` must be normalised.
  template <typename Take>
  void score(const Variant& variant, Take&& take) const {
    const Stretch stretch = genome_.fetch(surroundings(variant, flank_));
    for (const TrainedModel& trained : models_) take(trained.model->score(stretch, variant));
  }

 private:
  const Genome& genome_;
  std::span<const TrainedModel> models_;
  Position flank_ = 0;
};

}  // namespace cisdex
