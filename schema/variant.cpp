#include "cisdex/variant.hpp"

#include <array>
#include <charconv>

#include "cisdex/error.hpp"
#include "schema/text.hpp"

namespace cisdex {

std::optional<RsId> RsId::try_parse(std::string_view text) {
  text = trim(text);
  if (text.size() < 3 || (text[0] | 0x20) != 'r' || (text[1] | 0x20) != 's') return std::nullopt;
  RsId id;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data() + 2, end, id.number);
  if (result.ec != std::errc{} || result.ptr != end) return std::nullopt;
  return id;
}

RsId RsId::parse(std::string_view text) {
  if (const auto id = try_parse(text)) return *id;
  throw InputError(quote(text) + " is not an rsID");
}

std::string RsId::text() const { return "rs" + std::to_string(number); }

std::string_view name_of(Status status) {
  static constexpr std::array<std::string_view, kStatusCount> kNames = {
      "ok",          "wrong_ref",      "symbolic_alt",   "alt_equals_ref",
      "reference_n", "outside_contig", "unknown_contig", "outside_built_regions"};
  return kNames.at(static_cast<std::size_t>(status));
}

}  // namespace cisdex
