#include "schema/variant_id.hpp"

#include <utility>

#include "schema/text.hpp"

namespace cisdex {
namespace {

constexpr std::string_view kSeparators = ":-_";
constexpr std::size_t kNone = std::string_view::npos;

std::string_view take_field(std::string_view& text) {
  const std::size_t end = text.find_first_of(kSeparators);
  const std::string_view field = text.substr(0, end);
  text.remove_prefix(end == kNone ? text.size() : end + 1);
  return field;
}

}  // namespace

std::optional<VariantId> VariantId::split(std::string_view text) {
  // From the right, since the contig's name may look like any of the fields.
  for (std::size_t at = text.find_last_of(kSeparators); at != kNone && at > 0;
       at = text.find_last_of(kSeparators, at - 1)) {
    std::string_view rest = text.substr(at + 1);
    VariantId id;
    id.contig = text.substr(0, at);
    id.position = take_field(rest);
    id.ref = take_field(rest);
    if (id.ref.empty() || id.ref.find_first_not_of("ACGTNacgtn") != kNone) continue;
    id.alt = rest.ends_with('>') ? std::exchange(rest, {}) : take_field(rest);
    if (id.alt.empty() || !parse_integer(id.position)) continue;
    (rest == "b37" || rest == "b38" ? id.assembly : id.extra) = rest;
    return id;
  }
  return std::nullopt;
}

}  // namespace cisdex
