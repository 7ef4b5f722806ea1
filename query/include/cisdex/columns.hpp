#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cisdex/store.hpp"

namespace cisdex {

/// One thing to print about each hit. Threads may share it while its store lives.
struct Column {
  std::string name;      ///< In a table's header.
  std::string info_key;  ///< In VCF.
  std::string type;      ///< Float, Integer or String, as in VCF.
  std::string description;
  /// Appends the value as plain text, or nothing if it is missing.
  std::function<void(const Hit&, std::string&)> append;

  /// Its `##INFO` line, with one value per ALT.
  std::string vcf_header() const;
  /// Like append, but safe inside a VCF INFO field.
  void append_vcf(const Hit& hit, std::string& out) const;
};

struct ColumnOptions {
  std::vector<Track> tracks;
  bool percentiles = false;       ///< Add `<track>_pct` for each track.
  bool motifs = false;            ///< Add `<track>_motifs` for each track that has motifs.
  std::vector<std::string> info;  ///< Add these of the store's INFO fields.
};

/// The tracks' scores, then whatever else was asked for. Throws InputError for an INFO field that
/// the store lacks.
std::vector<Column> make_columns(const Store& store, const ColumnOptions& options);

/// Hit::ids, Hit::frequency, and the name of any Hit::status but Status::kOk.
Column id_column();
Column frequency_column();
Column status_column();

}  // namespace cisdex
