#pragma once

#include <memory>
#include <string>

#include "builder/models/kinds.hpp"

namespace cisdex {

inline constexpr std::uint32_t kModelFormat = 1;

/// A model with its provenance: what a model file holds. Cheap to copy.
struct TrainedModel {
  std::string name;  ///< Of its track. Not part of the file.
  std::string kind;
  Parameters parameters;
  std::shared_ptr<const Model> model;

  /// Options that `training.parameters` lacks take their defaults, and those of other kinds are
  /// dropped. The result is named after its kind.
  static TrainedModel train(const ModelKind& kind, Training training);

  /// The result is named after the file's stem.
  static TrainedModel read(const std::string& path);
  /// Throws CorruptError for damaged bytes, and InputError for other data or a newer format.
  static TrainedModel decode(std::string_view bytes, const std::string& source);
  std::string encode() const;
};

}  // namespace cisdex
