#include "schema/catalog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "cisdex/error.hpp"
#include "schema/checksum.hpp"
#include "schema/limits.hpp"
#include "schema/text.hpp"

namespace cisdex {
namespace {

constexpr std::size_t kMaxTrackName = 100;

/// Whether two tracks would share a column or an INFO key in some output.
bool clash(const std::string& a, const std::string& b) {
  return std::ranges::any_of(
      std::initializer_list<const char*>{"", "_pct", "_motifs"}, [&](const char* suffix) {
        return info_key(a + suffix) == info_key(b) || info_key(b + suffix) == info_key(a);
      });
}

}  // namespace

Space TrackRecord::space(Content content) const {
  return {content, static_cast<std::uint32_t>(checksum(name))};
}

std::size_t Catalog::track_index(std::string_view name) const {
  const auto found = std::ranges::find(tracks, name, &TrackRecord::name);
  if (found != tracks.end()) return found - tracks.begin();
  std::vector<std::string> names;
  for (const TrackRecord& track : tracks) names.push_back(track.name);
  throw InputError(fmt::format("no track {}; {}", quote(name), suggest(name, names)));
}

void Catalog::check_new_track(const std::string& name) const {
  if (tracks.size() >= kMaxTracks) {
    throw InputError(fmt::format("a store holds at most {} tracks", kMaxTracks));
  }
  const auto forbidden = [](unsigned char c) { return c == ',' || std::iscntrl(c) != 0; };
  if (name.empty() || name.size() > kMaxTrackName || std::ranges::any_of(name, forbidden)) {
    throw InputError(fmt::format("{} cannot name a track: use 1 to {} characters and no comma",
                                 quote(name), kMaxTrackName));
  }
  for (const char* taken : {"CHROM", "POS", "REF", "ALT", "ID", "AF", "REASON"}) {
    if (name == taken) throw InputError(quote(name) + " names a fixed column, so not a track");
  }
  TrackRecord added;
  added.name = name;
  for (const TrackRecord& track : tracks) {
    if (track.name == name) {
      throw InputError("there is already a track " + quote(name) + "; --prefix renames new ones");
    }
    if (clash(track.name, name) || track.space(Content::kScores) == added.space(Content::kScores)) {
      throw InputError(fmt::format("track {} would clash with track {}; choose another name",
                                   quote(name), quote(track.name)));
    }
  }
}

void Catalog::remove_track(std::string_view name) {
  const auto at = tracks.begin() + static_cast<std::ptrdiff_t>(track_index(name));
  const TrackRecord removed = std::move(*at);
  tracks.erase(at);
  const bool context_used = std::ranges::count(tracks, removed.context, &TrackRecord::context) > 0;
  std::erase_if(files, [&](const FileRecord& file) {
    if (file.space.content == Content::kContext) {
      return file.space.owner == removed.context && !context_used;
    }
    return file.space.owner != 0 && file.space == removed.space(file.space.content);
  });
}

void Catalog::add_input(const InputFile& input) {
  if (std::ranges::find(inputs, input) == inputs.end()) inputs.push_back(input);
}

Catalog new_catalog(const Contigs& contigs, const std::vector<std::string>& regions) {
  Catalog catalog;
  catalog.contigs = contigs;
  catalog.summaries.resize(contigs.size());
  std::vector<Region> chosen;
  for (const std::string& text : regions) {
    chosen.push_back(contigs.region(text));
    if (chosen.back().size() == 0) throw InputError(quote(text) + " lies past its contig's end");
  }
  catalog.built = regions.empty() ? RegionSet::whole(contigs) : RegionSet(std::move(chosen));
  return catalog;
}

std::string info_key(std::string_view name) {
  std::string key = "CISDEX_";
  for (const unsigned char c : name) key += c < 0x80 && (std::isalnum(c) || c == '.') ? c : '_';
  return key;
}

std::string encode_motif_names(const std::vector<MotifName>& names) {
  const auto plain = [](std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char c) { return std::iscntrl(c) != 0; }, ' ');
    return text;
  };
  std::string text;
  for (const MotifName& name : names) text += plain(name.id) + '\t' + plain(name.factor) + '\n';
  return text;
}

std::vector<MotifName> decode_motif_names(std::string_view text) {
  std::vector<MotifName> names;
  while (!text.empty()) {
    names.push_back({std::string(take_until(text, '\t')), std::string(take_until(text, '\n'))});
  }
  return names;
}

}  // namespace cisdex
