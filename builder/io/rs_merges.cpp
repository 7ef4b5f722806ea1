#include "builder/io/rs_merges.hpp"

#include <nlohmann/json.hpp>

#include "builder/io/fields.hpp"
#include "builder/io/text_file.hpp"
#include "builder/util/pipeline.hpp"

namespace cisdex {
namespace {

using Json = nlohmann::json;
using Merges = std::vector<std::pair<RsId, RsId>>;

RsId id_of(std::string_view text) {
  if (const auto id = RsId::try_parse(text)) return *id;
  const Position number = integer_cell(text, "the rsID");
  if (number < 0) throw InputError(quote(text) + " is not an rsID");
  return {static_cast<std::uint64_t>(number)};
}

RsId id_of_json(const Json& value) {
  return id_of(value.is_string() ? value.get<std::string>() : value.dump());
}

void parse_refsnp(std::string_view line, Merges& merges) {
  // Nearly all of a record is placements and frequencies, which need not be kept.
  const auto wanted = [](int depth, Json::parse_event_t event, const Json& parsed) {
    return depth != 1 || event != Json::parse_event_t::key || parsed == "refsnp_id" ||
           parsed == "dbsnp1_merges" || parsed == "merged_snapshot_data";
  };
  try {
    const Json record = Json::parse(line, wanted);
    const RsId id = id_of_json(record.at("refsnp_id"));
    for (const Json& merge : record.value("dbsnp1_merges", Json::array())) {
      merges.emplace_back(id_of_json(merge.at("merged_rsid")), id);
    }
    const Json snapshot = record.value("merged_snapshot_data", Json::object());
    for (const Json& newer : snapshot.value("merged_into", Json::array())) {
      merges.emplace_back(id, id_of_json(newer));
    }
  } catch (const Json::exception& error) {
    throw InputError(std::string("not a RefSNP record: ") + error.what());
  }
}

/// The columns are rsHigh, rsLow, build, orientation, two times, and rsCurrent.
void parse_row(std::string_view line, Merges& merges) {
  constexpr std::size_t kCurrentColumn = 6;
  Fields fields;
  const char separator = guess_separator(line);
  split_fields(line, separator, fields);
  if (lower(fields[0]) == "rshigh") return;
  if (fields.size() < 2) throw InputError("a merge needs the old rsID and the new one");
  // The times hold spaces, so with spaces for tabs only the first columns can be trusted.
  const bool has_current =
      separator != ' ' && fields.size() > kCurrentColumn && !is_missing(fields[kCurrentColumn]);
  merges.emplace_back(id_of(fields[0]), id_of(fields[has_current ? kCurrentColumn : 1]));
}

struct Job {
  Lines lines;
  Merges merges;
};

}  // namespace

void read_rs_merges(const std::string& path, const std::function<void(RsId, RsId)>& visit) {
  TextFile file(path);
  bool any = false;
  const auto parse = [&](Job& job) {
    job.merges.clear();
    job.lines.for_each(file.path(), [&](std::string_view line) {
      if (is_blank(line) || is_comment(line)) return;
      (trim(line).starts_with('{') ? parse_refsnp : parse_row)(line, job.merges);
    });
  };
  run_pipeline<Job>([&](Job& job) { return file.next(job.lines); }, parse,
                    [&](const Job& job) {
                      any |= !job.merges.empty();
                      for (const auto& [retired, newer] : job.merges) {
                        if (retired != newer) visit(retired, newer);
                      }
                    });
  if (!any) fail_at(file.path(), 0, "has no merged rsID");
}

}  // namespace cisdex
