#include "builder/evaluate/scores.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <cmath>

#include "builder/evaluate/table_variants.hpp"
#include "builder/io/tally.hpp"
#include "builder/models/model_set.hpp"
#include "schema/text.hpp"

namespace cisdex {
namespace {

struct Row {
  std::optional<ScoredVariant> scored;  ///< Empty if the row names no single variant.
  bool swapped = false;                 ///< Whether the reference has the variant's ALT.
};

Row score_row(const RowVariant& asked, const ScoreSource& source) {
  if (asked.unknown_contig) return {ScoredVariant{Status::kUnknownContig, {}}};
  if (!asked.variant) return {};
  Variant variant = *asked.variant;
  ScoredVariant forward = source.score(variant);
  // An indel often fits either way round, so the table's order counts, and without one it must
  // fit just one way.
  const bool indel = variant.ref.size() != variant.alt.size();
  if (indel ? asked.ordered : forward.status != Status::kWrongRef) return {std::move(forward)};
  std::swap(variant.ref, variant.alt);
  ScoredVariant backward = source.score(variant);
  if (backward.status != Status::kOk) return {std::move(forward)};
  return forward.status == Status::kOk ? Row{} : Row{std::move(backward), true};
}

void note_counts(std::span<const Row> rows, const std::string& path, const Contigs& contigs,
                 Reporter& reporter) {
  // A third of another assembly's wrong alleles look swapped, so those say nothing either way.
  Tally tally;
  std::size_t swapped = 0;
  for (const Row& row : rows) {
    if (row.scored && !row.swapped) tally.add(row.scored->status);
    swapped += row.swapped ? 1 : 0;
  }
  if (tally[Status::kWrongRef] > swapped) AssemblyCheck(path, contigs, tally).finish();
  tally.add(Status::kOk, swapped);
  std::string note = tally.summary();
  if (swapped > 0) note += fmt::format("; at {}, ALT is the reference allele", swapped);
  if (tally.total() < rows.size()) {
    note += fmt::format("; {} naming no single known variant, or neither of its alleles",
                        counted(rows.size() - tally.total(), "more row"));
  }
  if (tally[Status::kOk] == 0) fail_at(path, 0, "no variant could be scored: " + note);
  reporter.note(note);
}

}  // namespace

ScoreColumn mean_of(const ScoreColumns& columns) {
  ScoreColumn result{"mean", std::vector<double>(columns.at(0).values.size())};
  for (std::size_t row = 0; row < result.values.size(); ++row) {
    for (const ScoreColumn& column : columns) result.values[row] += column.values[row];
    result.values[row] /= static_cast<double>(columns.size());
  }
  return result;
}

ScoreSource model_source(const Genome& genome, std::span<const TrainedModel> models) {
  std::vector<ScoreSource::Column> columns;
  for (const TrainedModel& trained : models) {
    columns.push_back({trained.name, trained.model->traits().motifs});
  }
  const auto score = [&genome, set = ModelSet(genome, models)](Variant variant) {
    ScoredVariant result{Normalizer(*genome.reference)(variant), {}};
    if (result.status != Status::kOk) return result;
    set.score(variant, [&](VariantScore one) { result.scores.emplace_back(std::move(one)); });
    return result;
  };
  return {&genome.contigs(), std::move(columns), score};
}

ScoreColumns score_table(const VariantTable& table, const std::vector<std::string>& place,
                         const ScoreSource& source, Reporter& reporter) {
  const std::vector<RowVariant> variants = table_variants(table, place, source, reporter);
  std::vector<Row> rows(variants.size());
  tbb::parallel_for(std::size_t{0}, rows.size(),
                    [&](std::size_t i) { rows[i] = score_row(variants[i], source); });
  note_counts(rows, table.path(), *source.contigs, reporter);

  ScoreColumns columns;
  for (const ScoreSource::Column& from : source.columns) {
    ScoreColumn column{from.name, std::vector<double>(rows.size(), NAN)};
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (!rows[i].scored || rows[i].scored->status != Status::kOk) continue;
      const std::optional<VariantScore>& score = rows[i].scored->scores[columns.size()];
      if (!score) continue;
      const double sign = rows[i].swapped != variants[i].effect_is_ref ? -1 : 1;
      column.values[i] = sign * score->value;
      for (const MotifChange& change : score->motifs) {
        const MotifName& name = from.motifs.at(change.motif);
        column
            .motifs[name.factor.empty() || name.factor == name.id ? name.id
                                                                  : name.factor + " " + name.id]
            .push_back({i, sign * change.change});
      }
    }
    columns.push_back(std::move(column));
  }
  return columns;
}

}  // namespace cisdex
