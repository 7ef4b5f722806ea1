#pragma once

#include <memory>
#include <vector>

#include "builder/build/plan.hpp"
#include "builder/build/steps.hpp"
#include "builder/build/track_sources.hpp"

namespace cisdex {

/// The part of a job that makes model tracks, in a new store or an existing one.
class TrackBuilder {
 public:
  /// Reads the context and motifs, checks the names against `catalog`, and lists the inputs there.
  TrackBuilder(const TrackRequest& request, std::vector<TrackSource> sources,
               std::shared_ptr<const Reference> reference, Catalog& catalog, Reporter& reporter);

  /// The disk space that the tracks will take for so many A, C, G and T.
  double estimate_bytes(double bases) const;

  /// A step per track: trains its model on `reference` if need be, and stores it.
  void define(const std::shared_ptr<const Reference>& reference, Steps& steps) const;
  /// A step per piece: scores the genome with the stored models.
  void scan(const Plan& plan, bool store_bases, Steps& steps) const;

 private:
  TrackRecord store_model(const std::string& name, const TrainedModel& trained, Steps& steps) const;

  const TrackRequest& request_;
  std::vector<TrackSource> sources_;
  std::shared_ptr<const FileContext> context_;
  Genome genome_;
  std::uint32_t context_owner_ = 0;
  bool context_is_stored_ = false;
  Reporter& reporter_;
};

}  // namespace cisdex
