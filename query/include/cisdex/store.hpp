#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cisdex/access.hpp"
#include "cisdex/contigs.hpp"
#include "cisdex/cursor.hpp"
#include "cisdex/provenance.hpp"
#include "cisdex/track.hpp"

namespace cisdex {

namespace detail {
class StoreState;
}

/// An open store. Copies share it, and any number of threads may use it at once. It never writes or
/// locks, and keeps answering as it was when opened even if tracks are added or removed meanwhile.
/// References that it returns last while any copy or cursor of it lives.
class Store {
 public:
  /// Throws InputError if `path` is not a finished store, CorruptError if it is damaged, and
  /// IoError.
  static Store open(const std::string& path, Access access = Access::kMapped);

  /// Throws an InputError that suggests near names.
  Track track(std::string_view name) const;
  /// Those named, or all of them for an empty list.
  std::vector<Track> tracks(std::span<const std::string> names = {}) const;

  Cursor cursor(Scorer scorer = {}) const;

  const Contigs& contigs() const;
  /// Reads `chr20:1,000-2,000` as tabix does. Throws InputError.
  Region region(std::string_view text) const { return contigs().region(text); }
  /// Reads `20:1000226:A:T`. Throws InputError.
  Variant variant(std::string_view text) const;

  /// The regions that were built, sorted.
  const std::vector<Region>& built() const;
  /// One per contig.
  const std::vector<ContigSummary>& summaries() const;
  const std::vector<InfoField>& info_fields() const;
  const std::vector<InputFile>& inputs() const;

  const detail::StoreState& state() const { return *state_; }

 private:
  explicit Store(std::shared_ptr<const detail::StoreState> state) : state_(std::move(state)) {}

  std::shared_ptr<const detail::StoreState> state_;
};

}  // namespace cisdex
