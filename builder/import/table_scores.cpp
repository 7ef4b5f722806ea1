#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "builder/import/plain_rows.hpp"
#include "builder/import/score_file.hpp"
#include "builder/io/decimal_cell.hpp"
#include "builder/io/table_layout.hpp"

namespace cisdex {
namespace {

std::optional<SiteColumns> site_columns(const Header& header) {
  const TableLayout layout(header, {});
  if (!layout.chrom || !layout.pos || !layout.ref || !layout.alt) return std::nullopt;
  return SiteColumns{*layout.chrom, *layout.pos, *layout.ref, *layout.alt};
}

class TableScores final : public ScoreFile {
 public:
  TableScores(TextFile file, const FieldChoice& choice, Reporter& reporter)
      : table_(
            std::move(file), [](const Header& header) { return site_columns(header).has_value(); },
            "columns CHROM, POS, REF and ALT"),
        site_(site_columns(table_.header()).value_or(SiteColumns{})) {
    const Header& header = table_.header();
    table_.file().next(top_);
    std::vector<std::string> numeric;
    std::vector<std::string> text;
    if (choice.fields.empty()) sort_columns(numeric, text);
    at_line(table_.file().path(), 0, [&] {
      fields_ = choice.resolve(numeric);
      for (const ScoreField& field : fields_) columns_.push_back(header.at(field.name));
    });
    if (text.empty()) return;
    reporter.note(
        fmt::format("left out, since their first rows hold no numbers: {}", fmt::join(text, ", ")));
  }

  void read(Staging& staging) override {
    table_.file().use_threads();
    const auto next = [&](Lines& lines) {
      if (top_.text.empty()) return table_.file().next(lines);
      lines = std::exchange(top_, {});
      return true;
    };
    const PlainRows plain(table_.header(), site_, columns_);
    staging.read<Lines>(next,
                        [&](const Lines& lines, RowBatch& batch) { parse(lines, plain, batch); });
  }

 private:
  /// A column is numeric if most of its first values are, so that a typo in one is still an error.
  void sort_columns(std::vector<std::string>& numeric, std::vector<std::string>& text) {
    const Header& header = table_.header();
    std::vector<int> votes(header.names.size());
    Fields row;
    top_.for_each(table_.file().path(), [&](std::string_view line) {
      if (!header.split(line, row)) return;
      for (std::size_t i = 0; i < votes.size(); ++i) {
        std::string cell(row[i]);
        std::ranges::replace(cell, ',', '.');
        if (!is_missing(cell)) votes[i] += parse_number(cell) ? 2 : -1;
      }
    });
    for (std::size_t i = 0; i < votes.size(); ++i) {
      if (std::ranges::count(site_, i) > 0 || header.names[i].empty()) continue;
      (votes[i] > 0 ? numeric : text).push_back(header.names[i]);
    }
  }

  void parse(const Lines& lines, const PlainRows& plain, RowBatch& batch) {
    const Header& header = table_.header();
    Fields row;
    std::vector<std::optional<Decimal>> values(columns_.size());
    std::uint64_t line = lines.first_line;
    for (std::string_view rest = lines.text; !rest.empty(); ++line) {
      at_line(table_.file().path(), line, [&] {
        if (!header.split(take_until(rest, '\n'), row)) return;
        for (std::size_t i = 0; i < values.size(); ++i) {
          values[i] = decimal_cell(row[columns_[i]], fields_[i].name, header.separator);
        }
        const Position position = std::max<Position>(integer_cell(row[site_[1]], "POS"), 0) - 1;
        batch.add(row[site_[0]], position, row[site_[2]], row[site_[3]], values);
        line += plain.take(rest, row[site_[0]], batch, values);
      });
    }
  }

  TextTable table_;
  SiteColumns site_;
  std::vector<std::size_t> columns_;  ///< Per field.
  Lines top_;                         ///< The first rows, until read() takes them.
};

}  // namespace

std::unique_ptr<ScoreFile> open_table_scores(TextFile file, const FieldChoice& choice,
                                             Reporter& reporter) {
  return std::make_unique<TableScores>(std::move(file), choice, reporter);
}

}  // namespace cisdex
