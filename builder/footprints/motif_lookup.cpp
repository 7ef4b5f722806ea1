#include "builder/footprints/motif_lookup.hpp"

#include <fmt/format.h>

#include "cisdex/error.hpp"
#include "schema/text.hpp"

namespace cisdex {

MotifLookup::MotifLookup(std::span<const MotifName> motifs) {
  for (const auto name : {&MotifName::id, &MotifName::factor}) {
    for (std::size_t i = 0; i < motifs.size(); ++i) {
      exact_.emplace(motifs[i].*name, i);
      lower_case_.emplace(lower(motifs[i].*name), i);
    }
  }
}

std::optional<std::uint16_t> MotifLookup::find(const std::string& name) const {
  if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
  for (std::string_view rest = name; !rest.empty(); take_until(rest, '_')) {
    if (const auto found = lower_case_.find(lower(rest)); found != lower_case_.end()) {
      return found->second;
    }
  }
  return std::nullopt;
}

void check_footprint_motifs(std::span<const std::string> names, std::span<const MotifName> motifs,
                            std::string_view track, Reporter& reporter) {
  const MotifLookup lookup(motifs);
  std::vector<std::string> unknown;
  for (const std::string& name : names) {
    if (!lookup.find(name)) unknown.push_back(name);
  }
  if (unknown.empty()) return;
  const std::string problem =
      fmt::format("{} lacks {} of the {} motifs that the footprints name, such as {}", track,
                  unknown.size(), names.size(), quote(unknown[0]));
  if (unknown.size() == names.size()) {
    throw InputError(problem + "; train it with these footprints, or with their motifs");
  }
  reporter.note(problem + "; their footprints are not used");
}

}  // namespace cisdex
