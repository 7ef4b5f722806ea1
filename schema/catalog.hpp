#pragma once

// A store's metadata in memory. schema/sql.hpp gives the same as tables.

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "cisdex/contigs.hpp"
#include "cisdex/decimal.hpp"
#include "cisdex/motif_name.hpp"
#include "cisdex/provenance.hpp"
#include "schema/keys.hpp"
#include "schema/regions.hpp"

namespace cisdex {

inline constexpr std::string_view kImportedKind = "imported";

struct TrackRecord {
  std::string name;
  std::string kind;  ///< A kind of model, or kImportedKind.
  std::string meaning;
  std::map<std::string, std::string> parameters;
  Decimal step;               ///< Of a model track's Codebook.
  std::uint32_t context = 0;  ///< The owner of the stored context that its model uses, or 0.
  std::string model_checksum;
  // These two stay encoded, so that a store of many tracks opens quickly.
  std::string motifs;        ///< See encode_motif_names.
  std::string distribution;  ///< See Distribution::encode.

  bool imported() const { return kind == kImportedKind; }
  /// Its keys' owner is a hash of its name, so its files can move between stores unchanged.
  Space space(Content content) const;
};

/// One SST file: the keys of one space from index `first` to `last`.
struct FileRecord {
  std::string name;
  Space space;
  std::uint64_t first = 0;
  std::uint64_t last = 0;
  std::uint64_t size = 0;
  /// Of the last kTailSize bytes. They hold the footer, which RocksDB does not check, and its
  /// writer's random session id, which tells this file from any other.
  std::string tail_checksum;

  static constexpr std::uint64_t kTailSize = 4096;
  std::uint64_t tail_start() const { return size - std::min(size, kTailSize); }
};

struct Catalog {
  Contigs contigs;
  std::vector<ContigSummary> summaries;  ///< One per contig.
  RegionSet built;                       ///< In a shard, those of the whole build.
  std::vector<TrackRecord> tracks;
  std::vector<InfoField> info_fields;
  std::vector<InputFile> inputs;
  std::vector<FileRecord> files;
  int shard = 1;
  int shard_count = 1;
  std::string writer;  ///< The program and version that wrote it last.
  // An unfinished build keeps these two to continue from.
  std::string fingerprint;
  int steps_done = 0;

  /// Throws an InputError that suggests near names.
  std::size_t track_index(std::string_view name) const;
  /// Throws InputError unless a track of this name can be added.
  void check_new_track(const std::string& name) const;
  /// Drops the track, its files, and its context unless another track uses it.
  void remove_track(std::string_view name);
  /// Unless it is there already.
  void add_input(const InputFile& input);
};

/// That of an empty store of `regions`, which are in tabix's grammar; none means every contig.
Catalog new_catalog(const Contigs& contigs, const std::vector<std::string>& regions);

/// `CISDEX_<name>`, with any character that VCF forbids in an INFO key turned into '_'.
std::string info_key(std::string_view name);

/// A line per motif: its id, a tab and its factor.
std::string encode_motif_names(const std::vector<MotifName>& names);
std::vector<MotifName> decode_motif_names(std::string_view text);

}  // namespace cisdex
