#pragma once

#include <memory>
#include <vector>

#include "builder/genome/genome.hpp"
#include "builder/models/trained_model.hpp"
#include "schema/lazy.hpp"
#include "store/snapshot.hpp"

namespace cisdex {

/// A track's model, with the genome as that model saw it when the store was built.
struct StoredModel {
  TrainedModel trained;
  Genome genome;

  /// The surroundings of a normalised variant, as the model needs them.
  Stretch around(const Variant& variant) const;
  VariantScore score(const Variant& variant) const {
    return trained.model->score(around(variant), variant);
  }
};

/// The models inside a store, each loaded when first needed. Thread-safe.
class StoredModels {
 public:
  explicit StoredModels(std::shared_ptr<const Snapshot> snapshot);

  /// By index in the catalog. Throws InputError for an imported track, which has no model.
  const StoredModel& operator[](std::size_t track) const;

 private:
  std::shared_ptr<const Snapshot> snapshot_;
  std::shared_ptr<const Reference> reference_;
  std::vector<Lazy<StoredModel>> models_;
};

}  // namespace cisdex
