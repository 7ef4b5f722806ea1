#pragma once

// Matching one row of a table to a variant. Questions and answers are bytes, since they are sorted
// on disk: by rsID, by place and then by line.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "builder/io/table_layout.hpp"
#include "builder/util/sorted_work.hpp"
#include "tools/cli/annotate/request.hpp"

namespace cisdex::cli {

/// What became of a row: a Status, or one of these. Of several for one row, the least counts.
enum class Outcome : std::uint8_t {
  kScored = 0,
  kAmbiguous = kStatusCount,
  kAlleleMismatch,
  kPositionMismatch,
  kUnknownRsId,
  kNoVariant,
};
inline constexpr std::size_t kOutcomeCount = static_cast<std::size_t>(Outcome::kNoVariant) + 1;

constexpr Outcome outcome_of(Status status) { return static_cast<Outcome>(status); }
std::string_view name_of(Outcome outcome);

struct Question {
  static constexpr std::uint64_t kNowhere = ~std::uint64_t{0};

  std::uint64_t line = 0;
  std::uint64_t id = 0;            ///< The rsID to match, or 0 to match the place.
  std::uint64_t place = kNowhere;  ///< Where the table puts it; see Layout.
  std::string_view first;          ///< The alleles, as in RowCells.
  std::string_view second;
  std::string_view effect;
  AlleleOrder order = AlleleOrder::kUnknown;

  void encode(std::string& out) const;
  static Question decode(std::string_view bytes);
};

struct Answer {
  Outcome outcome = Outcome::kNoVariant;
  /// Whether the row's position was tested against the store, and passed.
  bool confirms_position = false;
  std::uint32_t variant = 0;  ///< A hash that tells one row's matches apart.
  std::string_view cells;     ///< Each after a separator. Empty without a match.

  void encode(std::string& out) const;
  static Answer decode(std::string_view bytes);
};

/// Answers questions, fastest in the order of the store. One per thread.
class RowMatcher {
 public:
  /// The cells are REF, ALT, which of them is the effect allele if `with_effect`, and the columns.
  RowMatcher(const AnnotateRequest& request, char separator, bool with_effect);

  /// Adds to `answers`, under the question's line, at least one for what is at `place`.
  void answer(std::uint64_t place, const Question& question, Records& answers);

 private:
  void match_position(const Question& question, Records& answers);
  void match_id(std::uint64_t place, const Question& question, Records& answers);
  /// `ref` and `alt` are the hit's alleles as they are to be printed.
  void accept(const Hit& hit, std::string_view ref, std::string_view alt, const Question& question,
              bool confirms_position, Records& answers);

  std::span<const Column> columns_;
  const Layout& layout_;
  Cursor cursor_;
  char separator_;
  bool with_effect_;
  std::vector<Hit> hits_;
  std::string cells_;
};

}  // namespace cisdex::cli
