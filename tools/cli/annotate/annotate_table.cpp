#include "tools/cli/annotate/annotate_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "store/readers.hpp"
#include "tools/cli/annotate/answered_table.hpp"
#include "tools/cli/annotate/row_asker.hpp"

namespace cisdex::cli {
namespace {

/// How many rows' positions agree with the store, and how many do not.
struct Evidence {
  std::uint64_t right = 0;
  std::uint64_t wrong = 0;

  void add(const Answer& answer) {
    if (answer.confirms_position) ++right;
    if (answer.outcome == Outcome::kPositionMismatch ||
        answer.outcome == outcome_of(Status::kWrongRef)) {
      ++wrong;
    }
  }

  /// Either allele may be REF, so on another assembly half of the SNVs still fit, by chance.
  void check(const std::string& path, const Contigs& contigs) const {
    if (wrong < 10 || 2 * wrong <= right) return;
    fail_at(path, 0,
            fmt::format("the alleles or rsIDs of {} of {} rows do not fit their positions; the "
                        "table is probably from another assembly than {}, or not on the forward "
                        "strand. --by rsid ignores its positions",
                        wrong, wrong + right,
                        contigs.assembly().empty() ? "the store" : contigs.assembly()));
  }
};

class TableAnnotator {
 public:
  TableAnnotator(const AnnotateRequest& request, TextTable& table, const TableLayout& layout)
      : request_(request), table_(table), header_(table.header()), layout_(layout) {
    names_ = {"CISDEX_REF", "CISDEX_ALT"};
    if (layout.effect) names_.emplace_back("CISDEX_EFFECT_ALLELE");
    for (const Column& column : request.columns) names_.push_back(column.info_key);
    names_.push_back(status_column().info_key);
    for (std::size_t i = 1; i < header_.names.size(); ++i) {
      const std::string& name = header_.names[i];
      if (std::ranges::count(names_, name) + std::ranges::count(request.replaced, name) > 0) {
        replaced_.push_back(i);
      }
    }
  }

  std::string run(Output& output) {
    const std::uint64_t first_line = table_.file().line_number() + 1;
    read_rows();
    place_ids();
    match().check(table_.file().path(), request_.contigs());
    output.write(top());
    AnsweredTable rows(lines_, first_line, header_.separator, names_.size() - 1, output);
    answers_.drain(
        [&](std::uint64_t line, std::string_view bytes) { rows.add(line, Answer::decode(bytes)); });
    return rows.finish();
  }

 private:
  std::string top() const {
    std::string text;
    const std::span<const std::string> lines = table_.top_lines();
    for (const std::string& line : lines.first(lines.size() - 1)) text += line + '\n';
    std::string_view line = lines.back();
    text += line.substr(0, line.find_first_not_of('#'));
    line.remove_prefix(line.find_first_not_of('#'));
    Fields fields;
    split_fields(line, header_.separator, fields);
    append_regular_row(line, fields, header_, replaced_, text);
    for (const std::string& name : names_) text += header_.separator + name;
    return text + '\n';
  }

  void read_rows() {
    struct Job {
      Lines lines;
      std::string text;
      std::optional<RowAsker> asker;
    };
    const auto ask = [&](Job& job) {
      if (!job.asker) job.asker.emplace(request_.store.store());
      job.text.clear();
      Fields fields;
      std::uint64_t number = job.lines.first_line;
      job.lines.for_each(table_.file().path(), [&](std::string_view line) {
        if (header_.split(line, fields)) {
          job.asker->ask(number, layout_.cells(fields));
          append_regular_row(line, fields, header_, replaced_, job.text);
        } else {
          job.text += line;
        }
        job.text += '\n';
        ++number;
      });
    };
    table_.file().use_threads();
    run_pipeline<Job>([&](Job& job) { return table_.file().next(job.lines); }, ask,
                      [&](Job& job) {
                        lines_.write(job.text);
                        job.asker->by_id.move_to(*by_id_);
                        job.asker->by_place.move_to(*by_place_);
                        job.asker->answers.move_to(answers_);
                      });
  }

  void place_ids() {
    struct Job {
      Records records;
      Records placed;
      Records unknown;
    };
    const auto place = [&](Job& job) {
      IdReader ids(*request_.store.store().state().snapshot());
      job.records.drain([&](std::uint64_t id, std::string_view question) {
        const std::vector<std::uint64_t> places = ids.places(ids.current({id}));
        for (const std::uint64_t at : places) job.placed.add(at) += question;
        if (!places.empty()) return;
        Answer{Outcome::kUnknownRsId, false, 0, {}}.encode(
            job.unknown.add(Question::decode(question).line));
      });
    };
    work_through<Job>(*by_id_, place, [&](Job& job) {
      job.placed.move_to(*by_place_);
      job.unknown.move_to(answers_);
    });
    by_id_.reset();
  }

  Evidence match() {
    struct Job {
      Records records;
      Records answers;
    };
    const auto answer = [&](Job& job) {
      RowMatcher matcher(request_, header_.separator, layout_.effect.has_value());
      job.records.drain([&](std::uint64_t place, std::string_view bytes) {
        const Question question = Question::decode(bytes);
        at_line(table_.file().path(), question.line,
                [&] { matcher.answer(place, question, job.answers); });
      });
    };
    Evidence evidence;
    work_through<Job>(*by_place_, answer, [&](Job& job) {
      job.answers.drain([&](std::uint64_t line, std::string_view bytes) {
        evidence.add(Answer::decode(bytes));
        answers_.add(line, bytes);
      });
    });
    by_place_.reset();
    return evidence;
  }

  const AnnotateRequest& request_;
  TextTable& table_;
  const Header& header_;
  const TableLayout& layout_;
  std::vector<std::string> names_;     ///< Of the columns that are added.
  std::vector<std::size_t> replaced_;  ///< The columns of an earlier run that go.

  std::string scratch_ = std::filesystem::temp_directory_path();
  File lines_ = File::temporary(scratch_);
  std::optional<ExternalSorter> by_id_{scratch_};
  std::optional<ExternalSorter> by_place_{scratch_};
  ExternalSorter answers_{scratch_};
};

}  // namespace

void annotate_table(const AnnotateRequest& request, const TableOptions& options, OwnedStream stream,
                    Reporter& reporter) {
  if (request.type == OutputType::kBcf) throw UsageError("a table cannot be written as BCF");
  Output output(request.output, request.force, request.type == OutputType::kBgzf);
  TextTable table(
      TextFile(std::move(stream), request.input),
      [&](const Header& header) { return TableLayout::accepts(header, options); },
      TableLayout::kWanted);
  const TableLayout layout = at_line(table.file().path(), table.file().line_number(),
                                     [&] { return TableLayout(table.header(), options); });
  reporter.note(layout.describe(table.header()));
  const std::string summary = TableAnnotator(request, table, layout).run(output);
  output.commit();
  reporter.note(summary);
}

}  // namespace cisdex::cli
