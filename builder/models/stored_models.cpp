#include "builder/models/stored_models.hpp"

#include "builder/genome/haplotypes.hpp"
#include "builder/genome/stored_genome.hpp"
#include "schema/text.hpp"
#include "store/space_reader.hpp"

namespace cisdex {

Stretch StoredModel::around(const Variant& variant) const {
  return genome.fetch(surroundings(variant, trained.model->traits().flank));
}

StoredModels::StoredModels(std::shared_ptr<const Snapshot> snapshot)
    : snapshot_(std::move(snapshot)),
      reference_(stored_reference(snapshot_)),
      models_(snapshot_->catalog().tracks.size()) {}

const StoredModel& StoredModels::operator[](std::size_t track) const {
  return models_.at(track).get([&] {
    const TrackRecord& record = snapshot_->catalog().tracks[track];
    if (record.imported()) throw InputError("track " + quote(record.name) + " has no model");
    SpaceReader reader(*snapshot_, record.space(Content::kModel));
    StoredModel stored{TrainedModel::decode(reader.get(0), snapshot_->directory()),
                       {reference_, stored_context(snapshot_, record.context)}};
    stored.trained.name = record.name;
    return stored;
  });
}

}  // namespace cisdex
