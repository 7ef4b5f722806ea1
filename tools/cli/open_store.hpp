#pragma once

#include <memory>
#include <string>

#include "builder/models/stored_models.hpp"
#include "cisdex/cisdex.hpp"
#include "query/store_state.hpp"

namespace cisdex::cli {

/// A store joined to the models inside it, which the query library alone cannot run. Thread-safe.
class OpenStore {
 public:
  explicit OpenStore(const std::string& path)
      : store_(Store::open(path, Access::kStreamed)),
        models_(std::make_shared<StoredModels>(store_.state().snapshot())) {}

  const Store& store() const { return store_; }
  /// Throws InputError for an imported track.
  const StoredModel& model(Track track) const { return (*models_)[track.state().index]; }

  /// A cursor that scores the indels and MNVs that the store lacks, as a build would have.
  Cursor cursor() const {
    return store_.cursor([models = models_](Track track, const Variant& variant) {
      return (*models)[track.state().index].score(variant);
    });
  }

 private:
  Store store_;
  std::shared_ptr<const StoredModels> models_;
};

}  // namespace cisdex::cli
