#include "tools/cli/annotate/row_matcher.hpp"

#include <array>

#include "query/cursor_state.hpp"
#include "schema/bytes.hpp"

namespace cisdex::cli {
namespace {

std::uint32_t hash_of(const Variant& variant) {
  const std::hash<std::string> text;
  return ((text(variant.ref) * 31 + text(variant.alt)) * 31 + variant.contig) * 1'000'003 +
         variant.position;
}

void refuse(Outcome outcome, const Question& question, Records& answers) {
  Answer{outcome, false, 0, {}}.encode(answers.add(question.line));
}

}  // namespace

std::string_view name_of(Outcome outcome) {
  static constexpr std::array<std::string_view, kOutcomeCount - kStatusCount> kNames = {
      "ambiguous", "allele_mismatch", "position_mismatch", "unknown_rsid", "no_variant"};
  const auto index = static_cast<std::size_t>(outcome);
  return index < kStatusCount ? name_of(static_cast<Status>(index)) : kNames[index - kStatusCount];
}

void Question::encode(std::string& out) const {
  ByteWriter writer(out);
  writer.varint(4 * line + static_cast<std::uint64_t>(order));
  writer.varint(id);
  writer.varint(place + 1);
  for (const std::string_view allele : {first, second, effect}) writer.text(allele);
}

Question Question::decode(std::string_view bytes) {
  ByteReader in(bytes);
  const std::uint64_t head = in.varint();
  return {head / 4,
          in.varint(),
          in.varint() - 1,
          in.text(),
          in.text(),
          in.text(),
          static_cast<AlleleOrder>(head % 4)};
}

void Answer::encode(std::string& out) const {
  ByteWriter writer(out);
  writer.fixed(static_cast<std::uint8_t>(outcome));
  writer.fixed(confirms_position);
  writer.fixed(variant);
  out += cells;
}

Answer Answer::decode(std::string_view bytes) {
  ByteReader in(bytes);
  return {in.fixed<Outcome>(), in.fixed<bool>(), in.fixed<std::uint32_t>(), in.rest()};
}

RowMatcher::RowMatcher(const AnnotateRequest& request, char separator, bool with_effect)
    : columns_(request.columns),
      layout_(request.store.store().state().snapshot()->layout()),
      cursor_(request.store.cursor()),
      separator_(separator),
      with_effect_(with_effect) {}

void RowMatcher::answer(std::uint64_t place, const Question& question, Records& answers) {
  if (question.id == 0) {
    match_position(question, answers);
  } else {
    match_id(place, question, answers);
  }
}

void RowMatcher::match_position(const Question& question, Records& answers) {
  const Region block = layout_.region(question.place / kBlockSize);
  const Position position = block.begin + static_cast<Position>(question.place % kBlockSize);
  const auto find = [&](std::string_view ref, std::string_view alt) {
    return cursor_.find(Variant{block.contig, position, std::string(ref), std::string(alt)});
  };
  const Hit forward = find(question.first, question.second);
  const Hit swapped = find(question.second, question.first);
  const AlleleOrder order = question.order;
  bool take_forward = forward.status() == Status::kOk;
  bool may_swap = swapped.status() == Status::kOk;
  // Swapping would turn a deletion with a wrong REF into an insertion that nearly always fits.
  if (order != AlleleOrder::kUnknown && question.first.size() != question.second.size()) {
    may_swap = may_swap && order == AlleleOrder::kLikely && swapped.known();
    if (!take_forward && !may_swap) return refuse(outcome_of(forward.status()), question, answers);
  }
  if (!take_forward && !may_swap) {
    const Hit& telling = forward.status() == Status::kWrongRef ? swapped : forward;
    return refuse(outcome_of(telling.status()), question, answers);
  }
  // A and AT can be an insertion or a deletion, and the reference may allow both.
  if (take_forward && may_swap) {
    take_forward = forward.known();
    const bool settled =
        order == AlleleOrder::kUnknown ? take_forward != swapped.known() : take_forward;
    if (!settled) return refuse(Outcome::kAmbiguous, question, answers);
  }
  if (take_forward) {
    accept(forward, question.first, question.second, question, true, answers);
  } else {
    accept(swapped, question.second, question.first, question, true, answers);
  }
}

void RowMatcher::match_id(std::uint64_t place, const Question& question, Records& answers) {
  detail::CursorState& state = cursor_.state();
  hits_.clear();
  state.find_at(place, {question.id}, state.ids().current({question.id}), hits_);
  if (hits_.empty()) return refuse(Outcome::kUnknownRsId, question, answers);
  for (const Hit& hit : hits_) {
    const Variant& variant = hit.variant();
    // Tables disagree on where an indel lies, so only an SNV's position is evidence.
    const bool placed = question.place != Question::kNowhere && variant.is_snv();
    if (placed && question.place != place) {
      refuse(Outcome::kPositionMismatch, question, answers);
    } else if (!has_alleles(variant, question.first, question.second)) {
      refuse(Outcome::kAlleleMismatch, question, answers);
    } else {
      accept(hit, variant.ref, variant.alt, question, placed, answers);
    }
  }
}

void RowMatcher::accept(const Hit& hit, std::string_view ref, std::string_view alt,
                        const Question& question, bool confirms_position, Records& answers) {
  cells_.clear();
  (((cells_ += separator_) += ref) += separator_) += alt;
  if (with_effect_) {
    (cells_ += separator_) += same_allele(question.effect, alt)   ? "ALT"
                              : same_allele(question.effect, ref) ? "REF"
                                                                  : ".";
  }
  for (const Column& column : columns_) {
    const std::size_t start = (cells_ += separator_).size();
    column.append(hit, cells_);
    if (cells_.size() == start) {
      cells_ += '.';
    } else if (column.type[0] == 'S' && cells_.find(separator_, start) != std::string::npos) {
      cells_.insert(start, 1, '"') += '"';
    }
  }
  Answer{outcome_of(hit.status()), confirms_position, hash_of(hit.variant()), cells_}.encode(
      answers.add(question.line));
}

}  // namespace cisdex::cli
