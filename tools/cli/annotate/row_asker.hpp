#pragma once

#include "builder/io/contig_lookup.hpp"
#include "builder/io/table_layout.hpp"
#include "tools/cli/annotate/row_matcher.hpp"

namespace cisdex::cli {

/// Turns a table's rows into questions, or answers those that the store cannot. One per thread.
class RowAsker {
 public:
  explicit RowAsker(const Store& store);

  /// Adds at least one record to the three lists below.
  void ask(std::uint64_t line, const RowCells& cells);

  Records by_id;
  Records by_place;
  Records answers;  ///< By line.

 private:
  /// Sets the question's place, or says why there is none.
  std::optional<Outcome> locate(const RowCells& cells, Question& question);
  bool ask_by_id(std::string_view ids, Question question);

  const Contigs& contigs_;
  const Layout& layout_;
  ContigLookup contig_;
};

}  // namespace cisdex::cli
