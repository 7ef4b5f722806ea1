#include "tools/cli/annotate/row_asker.hpp"

#include <algorithm>

namespace cisdex::cli {

RowAsker::RowAsker(const Store& store)
    : contigs_(store.contigs()), layout_(store.state().snapshot()->layout()), contig_(contigs_) {}

std::optional<Outcome> RowAsker::locate(const RowCells& cells, Question& question) {
  if (cells.chrom.empty()) return Outcome::kNoVariant;
  const std::optional<Position> position = parse_integer(cells.pos);
  if (!position) return Outcome::kNoVariant;
  contigs_.check_assembly(cells.id, cells.assembly);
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

void RowAsker::ask(std::uint64_t line, const RowCells& cells) {
  if (cells.effect_is_foreign()) {
    return Answer{Outcome::kAlleleMismatch, false, 0, {}}.encode(answers.add(line));
  }
  Question question{line,         0,          Question::kNowhere, cells.first, cells.second,
                    cells.effect, cells.order};
  const std::optional<Outcome> unplaced = locate(cells, question);
  if (!unplaced && !cells.first.empty() && !cells.second.empty()) {
    return question.encode(by_place.add(question.place));
  }
  const Outcome outcome = unplaced.value_or(Outcome::kNoVariant);
  if (outcome == Outcome::kNoVariant && ask_by_id(cells.id, question)) return;
  Answer{outcome, false, 0, {}}.encode(answers.add(line));
}

}  // namespace cisdex::cli
