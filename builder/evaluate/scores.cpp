#include "builder/evaluate/scores.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <cmath>

#include "builder/genome/haplotypes.hpp"
#include "builder/io/contig_lookup.hpp"
#include "builder/io/tally.hpp"

namespace cisdex {
namespace {

struct Row {
  std::optional<Variant> variant;
  std::optional<ScoredVariant> scored = {};  ///< Empty if the row names no variant.
  bool swapped = false;
};

std::vector<std::size_t> place_columns(const VariantTable& table,
                                       const std::vector<std::string>& names, bool knows_ids) {
  if (names.size() == 4 || (names.size() == 1 && knows_ids)) {
    std::vector<std::size_t> columns(names.size());
    std::ranges::transform(names, columns.begin(),
                           [&](const auto& name) { return table.column(name); });
    return columns;
  }
  if (!names.empty()) {
    throw UsageError("--columns takes CHROM,POS,REF,ALT or, with --store, one column of rsIDs");
  }
  const Header& header = table.header();
  const auto contig = header.find({"CHROM", "chr", "chromosome"});
  const auto position = header.find({"POS", "position", "bp"});
  const auto ref = header.find({"REF"});
  const auto alt = header.find({"ALT"});
  if (contig && position && ref && alt) return {*contig, *position, *ref, *alt};
  if (const auto id = header.find({"rsid", "ID", "SNP"}); id && knows_ids) return {*id};
  fail_at(table.path(), 0, "has no columns CHROM, POS, REF and ALT; name yours with --columns");
}

std::vector<Row> read_rows(const VariantTable& table, std::span<const std::size_t> columns,
                           const ScoreSource& source) {
  std::vector<Row> rows;
  ContigLookup lookup(*source.contigs);
  table.for_each([&](const Fields& fields) {
    Row& row = rows.emplace_back();
    const auto field = [&](std::size_t i) { return fields[columns[i]]; };
    if (columns.size() == 1) {
      const auto id = RsId::try_parse(field(0));
      const auto variants = id ? source.find(*id) : std::vector<Variant>();
      if (variants.size() == 1) row.variant = variants[0];
    } else if (is_missing(field(0)) || is_missing(field(1))) {
      return;
    } else if (const auto contig = lookup(field(0))) {
      row.variant = {*contig, integer_cell(field(1), "the position") - 1, std::string(field(2)),
                     std::string(field(3))};
    } else {
      row.scored = {Status::kUnknownContig, {}};
    }
  });
  return rows;
}

void score_row(Row& row, const ScoreSource& source) {
  if (!row.variant) return;
  Variant& variant = *row.variant;
  row.scored = source.score(variant);
  // An indel fits the reference either way round, so only a substitution can be told to be swapped.
  if (row.scored->status != Status::kWrongRef || variant.ref.size() != variant.alt.size()) return;
  std::swap(variant.ref, variant.alt);
  ScoredVariant other = source.score(variant);
  row.swapped = other.status == Status::kOk;
  if (row.swapped) row.scored = std::move(other);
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
  if (tally[Status::kWrongRef] > swapped) tally.check_assembly(path, contigs);
  tally.add(Status::kOk, swapped);
  std::string note = tally.summary();
  if (swapped > 0) note += fmt::format("; at {}, ALT is the reference allele", swapped);
  if (tally.total() < rows.size()) {
    note += fmt::format("; {} more rows name no single known variant", rows.size() - tally.total());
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
  Position flank = 0;
  for (const TrainedModel& trained : models) {
    columns.push_back({trained.name, trained.model->traits().motifs});
    flank = std::max(flank, trained.model->traits().flank);
  }
  const auto score = [&genome, models, flank](Variant variant) {
    ScoredVariant result{Normalizer(*genome.reference)(variant), {}};
    if (result.status != Status::kOk) return result;
    const Stretch stretch = genome.fetch(surroundings(variant, flank));
    for (const TrainedModel& trained : models) {
      result.scores.emplace_back(trained.model->score(stretch, variant));
    }
    return result;
  };
  return {&genome.contigs(), std::move(columns), score};
}

ScoreColumns score_table(const VariantTable& table, const std::vector<std::string>& place,
                         const ScoreSource& source, Reporter& reporter) {
  std::vector<Row> rows =
      read_rows(table, place_columns(table, place, source.find != nullptr), source);
  tbb::parallel_for(std::size_t{0}, rows.size(),
                    [&](std::size_t i) { score_row(rows[i], source); });
  note_counts(rows, table.path(), *source.contigs, reporter);

  ScoreColumns columns;
  for (const ScoreSource::Column& from : source.columns) {
    ScoreColumn column{from.name, std::vector<double>(rows.size(), NAN)};
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (!rows[i].scored || rows[i].scored->status != Status::kOk) continue;
      const std::optional<VariantScore>& score = rows[i].scored->scores[columns.size()];
      if (!score) continue;
      const double sign = rows[i].swapped ? -1 : 1;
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
