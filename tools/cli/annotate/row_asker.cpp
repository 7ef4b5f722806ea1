#include "tools/cli/annotate/row_asker.hpp"

#include <algorithm>

namespace cisdex::cli {
namespace {

/// Fills in what the other cells leave out from an identifier such as 20:1000226:A:T.
void read_variant_id(RowCells& cells) {
  const std::size_t at = cells.id.find_first_of(":_-");
  if (at == std::string_view::npos) return;
  const std::vector<std::string_view> parts = split(cells.id, cells.id[at]);
  if ((parts.size() != 2 && parts.size() < 4) || !parse_integer(parts[1])) return;
  if (cells.pos.empty()) {
    cells.chrom = parts[0];
    cells.pos = parts[1];
  }
  if (parts.size() >= 4 && (cells.first.empty() || cells.second.empty())) {
    cells.first = parts[2];
    cells.second = parts[3];
    cells.first_is_ref = true;
  }
}

}  // namespace

RowAsker::RowAsker(const Store& store)
    : contigs_(store.contigs()), layout_(store.state().snapshot()->layout()), contig_(contigs_) {}

std::optional<Outcome> RowAsker::locate(const RowCells& cells, Question& question) {
  if (cells.chrom.empty()) return Outcome::kNoVariant;
  const std::optional<Position> position = parse_integer(cells.pos);
  if (!position) return Outcome::kNoVariant;
  std::optional<ContigId> contig = contig_(cells.chrom);
  // A data frame writes chromosome 20 as 20.0 once its column has a missing value.
  if (!contig && cells.chrom.ends_with(".0")) {
    contig = contig_(cells.chrom.substr(0, cells.chrom.size() - 2));
  }
  if (!contig) return outcome_of(Status::kUnknownContig);
  if (*position < 1 || *position > contigs_[*contig].length) {
    return outcome_of(Status::kOutsideContig);
  }
  question.place = layout_.place(*contig, *position - 1);
  return std::nullopt;
}

bool RowAsker::ask_by_id(std::string_view ids, Question question) {
  while (!ids.empty()) {
    const std::optional<RsId> id = RsId::try_parse(take_until(ids, ';'));
    if (!id || id->number == 0) continue;
    question.id = id->number;
    question.encode(by_id.add(question.id));
  }
  return question.id != 0;
}

void RowAsker::ask(std::uint64_t line, RowCells cells) {
  if (!cells.id.starts_with("rs")) read_variant_id(cells);
  Question question{
      line, 0, Question::kNowhere, cells.first, cells.second, cells.effect, cells.first_is_ref};
  const std::optional<Outcome> unplaced = locate(cells, question);
  if (!unplaced && !cells.first.empty() && !cells.second.empty()) {
    return question.encode(by_place.add(question.place));
  }
  const Outcome outcome = unplaced.value_or(Outcome::kNoVariant);
  if (outcome == Outcome::kNoVariant && ask_by_id(cells.id, question)) return;
  Answer{outcome, false, 0, {}}.encode(answers.add(line));
}

}  // namespace cisdex::cli
