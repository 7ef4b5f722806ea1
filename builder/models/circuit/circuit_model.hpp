#pragma once

#include "builder/models/circuit/binder.hpp"
#include "builder/models/circuit/ensemble.hpp"
#include "builder/models/model.hpp"

namespace cisdex::circuit {

/// The difference in a network's log-odds between the footprints that each allele keeps.
class CircuitModel final : public Model {
 public:
  /// The ensemble has an input for each of the vocabulary's names.
  CircuitModel(Binder binder, Ensemble ensemble);

  const ModelTraits& traits() const override { return traits_; }
  void score_snvs(const Stretch& stretch, Interval range, SnvScores& scores) const override;
  VariantScore score(const Stretch& stretch, const Variant& variant) const override;
  float classify(const Stretch& window) const override;
  void save(ByteWriter& out) const override;

 private:
  Binder binder_;
  Ensemble ensemble_;
  ModelTraits traits_;
};

}  // namespace cisdex::circuit
