#include "cisdex/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "cisdex/error.hpp"
#include "query/snv_text.hpp"
#include "schema/catalog.hpp"
#include "schema/text.hpp"

namespace cisdex {
namespace {

void append_decimal(const std::optional<Decimal>& number, std::string& out) {
  std::array<char, Decimal::kMaxText> text;
  if (number) out.append(text.data(), number->write(text.data()) - text.data());
}

Column track_column(Track track, const std::string& suffix, std::string type,
                    std::string description, std::function<void(const Hit&, std::string&)> append) {
  const std::string name = track.name() + suffix;
  return {name, info_key(name), std::move(type), std::move(description), std::move(append)};
}

Column score_column(Track track) {
  return track_column(
      track, "", "Float", track.meaning(),
      [track](const Hit& hit, std::string& out) { append_decimal(hit.exact_score(track), out); });
}

Column percentile_column(Track track) {
  return track_column(track, "_pct", "Float",
                      fmt::format("Percentage of all SNVs with a lower {}{} score",
                                  track.kind() == kImportedKind ? "" : "absolute ", track.name()),
                      [track](const Hit& hit, std::string& out) {
                        if (const auto value = hit.percentile(track))
                          append_decimal(detail::printed_percentile(*value), out);
                      });
}

Column motifs_column(Track track) {
  return track_column(
      track, "_motifs", "String",
      fmt::format("Factors behind the {} score, with the change in their binding log-odds",
                  track.name()),
      [track](const Hit& hit, std::string& out) {
        const char* separator = "";
        for (const MotifEffect& effect : hit.motifs(track)) {
          fmt::format_to(std::back_inserter(out), "{}{}({:+.1f})", std::exchange(separator, "|"),
                         effect.motif->factor, effect.change);
        }
      });
}

Column info_column(const Store& store, const std::string& key) {
  std::vector<std::string> keys;
  for (const InfoField& field : store.info_fields()) {
    if (field.key == key) {
      return {key, info_key("INFO_" + key), field.type, field.description,
              [index = keys.size()](const Hit& hit, std::string& out) { out += hit.info(index); }};
    }
    keys.push_back(field.key);
  }
  throw InputError(
      fmt::format("the store has no INFO field {}; {}", quote(key), suggest(key, keys)));
}

}  // namespace

std::string Column::vcf_header() const {
  std::string escaped;
  for (const char c : description) {
    if (c == '"' || c == '\\') escaped += '\\';
    escaped += c == '\n' || c == '\r' || c == '\t' ? ' ' : c;
  }
  return fmt::format("##INFO=<ID={},Number=A,Type={},Description=\"{}\">\n", info_key, type,
                     escaped);
}

void Column::append_vcf(const Hit& hit, std::string& out) const {
  constexpr std::string_view kReserved =
      ";=, \t\r\n";  // a stored INFO value may be encoded already
  const std::size_t start = out.size();
  append(hit, out);
  if (type[0] != 'S' || out.find_first_of(kReserved, start) == std::string::npos) return;
  const std::string plain = out.substr(start);
  out.resize(start);
  for (const char c : plain) {
    out += kReserved.find(c) == std::string_view::npos ? std::string{c}
                                                       : fmt::format("%{:02X}", int{c});
  }
}

std::vector<Column> make_columns(const Store& store, const ColumnOptions& options) {
  std::vector<Column> columns;
  for (const Track track : options.tracks) columns.push_back(score_column(track));
  for (const Track track : options.tracks) {
    if (options.percentiles) columns.push_back(percentile_column(track));
  }
  for (const Track track : options.tracks) {
    if (options.motifs && !track.motifs().empty()) columns.push_back(motifs_column(track));
  }
  for (const std::string& key : options.info) columns.push_back(info_column(store, key));
  return columns;
}

Column id_column() {
  return {"ID", "CISDEX_ID", "String", "Identifiers of the known variant",
          [](const Hit& hit, std::string& out) { out += hit.ids(); }};
}

Column frequency_column() {
  return {"AF", "CISDEX_AF", "Float", "ALT frequency of the known variant",
          [](const Hit& hit, std::string& out) { append_decimal(hit.frequency(), out); }};
}

Column status_column() {
  return {"REASON", "CISDEX_REASON", "String", "Why the allele has no scores",
          [](const Hit& hit, std::string& out) {
            if (hit.status() != Status::kOk) out += name_of(hit.status());
          }};
}

}  // namespace cisdex
