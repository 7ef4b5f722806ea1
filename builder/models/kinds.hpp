#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "builder/models/model.hpp"
#include "builder/training/training.hpp"

namespace cisdex {

/// A setting of one kind of model, which commands that train offer as `--name VALUE`.
struct ModelOption {
  std::string name;
  std::string default_value;
  std::string help;
  bool is_file = false;  ///< The value is the path of an input.
};

/// A family of models: how to train one and how to load one.
struct ModelKind {
  std::string name;
  bool needs_motifs = false;
  std::vector<ModelOption> options;
  std::unique_ptr<Model> (*train)(Training&) = nullptr;
  /// Reads what Model::save wrote; throws CorruptError if that makes no sense.
  std::unique_ptr<Model> (*load)(ByteReader&) = nullptr;
  /// Whether it uses footprints, whose motif names then do instead of a motif file.
  bool reads_footprints = false;
  /// Roughly what its track takes in a store, and what it takes given open regions or footprints.
  double bytes_per_snv = 1.25;
  double bytes_per_snv_in_open = 1.25;

  bool lacks_motifs(bool has_motif_file, bool has_footprints) const {
    return needs_motifs && !has_motif_file && !(reads_footprints && has_footprints);
  }
  bool lacks_motifs(const Training& training) const {
    return lacks_motifs(!training.motifs.empty(), !training.footprint_motifs.empty());
  }
};

/// Every kind, in the order of a store's columns.
const std::vector<ModelKind>& model_kinds();

/// Throws a UsageError that suggests near names.
const ModelKind& model_kind(std::string_view name);

}  // namespace cisdex
