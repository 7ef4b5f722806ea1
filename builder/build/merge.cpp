#include "builder/build/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "builder/build/id_index.hpp"
#include "cisdex/error.hpp"
#include "schema/distribution.hpp"
#include "schema/text.hpp"
#include "store/snapshot.hpp"
#include "store/store_writer.hpp"

namespace cisdex {
namespace {

/// The shards of one build, which have the same tracks.
using Build = std::vector<std::shared_ptr<const Snapshot>>;

[[noreturn]] void refuse(const Snapshot& a, const Snapshot& b, std::string_view what) {
  throw InputError(fmt::format("{} and {} do not belong together: they differ in {}", a.directory(),
                               b.directory(), what));
}

std::multiset<std::string> checksums(const Catalog& catalog, std::string_view role) {
  std::multiset<std::string> found;
  for (const InputFile& input : catalog.inputs) {
    if (input.role == role) found.insert(input.checksum);
  }
  return found;
}

void require_same_genome(const Snapshot& a, const Snapshot& b) {
  const Catalog& x = a.catalog();
  const Catalog& y = b.catalog();
  for (const char* role : {"reference", "variants", "merges"}) {
    if (checksums(x, role).contains("")) {
      throw InputError(
          fmt::format("{}: read its {} from a pipe, so it cannot be checked against {}",
                      a.directory(), role, b.directory()));
    }
    if (checksums(x, role) != checksums(y, role)) refuse(a, b, fmt::format("their {}", role));
  }
  if (x.contigs.list() != y.contigs.list()) refuse(a, b, "their contigs");
  if (x.built != y.built) refuse(a, b, "their regions");
  if (x.info_fields != y.info_fields) refuse(a, b, "their INFO fields");
}

void require_same_tracks(const Snapshot& a, const Snapshot& b) {
  const Catalog& x = a.catalog();
  const Catalog& y = b.catalog();
  if (x.shard_count != y.shard_count) refuse(a, b, "their number of shards");
  if (!std::ranges::equal(x.tracks, y.tracks, {}, &TrackRecord::name, &TrackRecord::name)) {
    refuse(a, b, "their tracks");
  }
  for (std::size_t i = 0; i < x.tracks.size(); ++i) {
    const TrackRecord& t = x.tracks[i];
    const TrackRecord& u = y.tracks[i];
    if (t.model_checksum != u.model_checksum) refuse(a, b, "the model of " + quote(t.name));
    if (t.context != u.context || t.step != u.step) {
      refuse(a, b, "the peaks or other context of " + quote(t.name));
    }
  }
}

void require_complete(Build& build) {
  const auto number = [](const auto& shard) { return shard->catalog().shard; };
  std::ranges::sort(build, {}, number);
  const int count = build[0]->catalog().shard_count;
  if (const auto twice = std::ranges::adjacent_find(build, {}, number); twice != build.end()) {
    throw InputError(fmt::format("{} and {} overlap: both are shard {}/{}", twice[0]->directory(),
                                 twice[1]->directory(), number(*twice), count));
  }
  for (int i = 0; i < count; ++i) {
    if (i >= std::ssize(build) || number(build[i]) != i + 1) {
      throw InputError(fmt::format("shard {}/{} of the build that made {} is missing", i + 1, count,
                                   build[0]->directory()));
    }
  }
}

std::vector<Build> open_builds(std::span<const std::string> parts) {
  std::vector<Build> builds;
  for (const std::string& path : parts) {
    const auto part = Snapshot::open(path, Access::kStreamed);
    if (!builds.empty()) require_same_genome(*builds[0][0], *part);
    auto own = std::ranges::find_if(builds, [&](const Build& build) {
      const auto& tracks = part->catalog().tracks;
      return std::ranges::find_first_of(tracks, build[0]->catalog().tracks, {}, &TrackRecord::name,
                                        &TrackRecord::name) != tracks.end();
    });
    if (own == builds.end()) {
      builds.push_back({part});
    } else {
      require_same_tracks(*own->front(), *part);
      own->push_back(part);
    }
  }
  for (Build& build : builds) require_complete(build);
  return builds;
}

void add_tracks(const Build& build, Catalog& merged) {
  for (std::size_t i = 0; i < build[0]->catalog().tracks.size(); ++i) {
    Distribution sum;
    for (const auto& shard : build)
      sum += Distribution::decode(shard->catalog().tracks[i].distribution);
    merged.check_new_track(build[0]->catalog().tracks[i].name);
    merged.tracks.push_back(build[0]->catalog().tracks[i]);
    merged.tracks.back().distribution = sum.encode();
  }
  for (const InputFile& input : build[0]->catalog().inputs) merged.add_input(input);
}

/// Takes the spaces that no earlier build gave. Every shard has a copy of the models and merges.
void add_files(const Build& build, const StoreWriter& writer, Catalog& merged) {
  std::set<Space> given;
  for (const FileRecord& file : merged.files) given.insert(file.space);
  for (const auto& shard : build) {
    for (const FileRecord& file : shard->catalog().files) {
      const Content content = file.space.content;
      const bool copy = content == Content::kModel || content == Content::kMerges;
      if (given.contains(file.space) || (copy && shard != build[0])) continue;
      merged.files.push_back(writer.adopt(shard->directory(), file));
    }
  }
}

}  // namespace

void merge_stores(std::span<const std::string> parts, const std::string& store, bool force,
                  Reporter& reporter) {
  const std::vector<Build> builds = open_builds(parts);
  StoreWriter writer(store, force ? StoreWriter::Mode::kReplace : StoreWriter::Mode::kCreate);
  const Catalog& first = builds.at(0)[0]->catalog();
  Catalog merged = new_catalog(first.contigs, {});
  merged.built = first.built;
  merged.info_fields = first.info_fields;
  for (const auto& shard : builds[0]) {
    for (std::size_t i = 0; i < merged.summaries.size(); ++i) {
      const ContigSummary& part = shard->catalog().summaries[i];
      merged.summaries[i].md5 += part.md5;  // only one shard has it
      merged.summaries[i].snvs += part.snvs;
      merged.summaries[i].known += part.known;
    }
  }
  for (const Build& build : builds) {
    add_tracks(build, merged);
    add_files(build, writer, merged);
  }
  if (std::ranges::count(merged.files, Space{Content::kRsIds}, &FileRecord::space) == 0) {
    write_id_index(store, merged, reporter);
  }
  writer.publish(std::move(merged));
}

}  // namespace cisdex
