// Fuzzes the parsers of text that users bring. tests/fuzz/text_seeds.txt has a start for each.

#include <cisdex/contigs.hpp>
#include <cisdex/decimal.hpp>
#include <cmath>
#include <filesystem>

#include "builder/footprints/read_footprints.hpp"
#include "builder/genome/conservation.hpp"
#include "builder/genome/peaks.hpp"
#include "builder/genome/stored_genome.hpp"
#include "builder/import/plain_rows.hpp"
#include "builder/io/bed.hpp"
#include "builder/io/decimal_cell.hpp"
#include "builder/io/fasta.hpp"
#include "builder/io/rs_merges.hpp"
#include "builder/io/table_layout.hpp"
#include "builder/io/vcf_alleles.hpp"
#include "builder/motifs/read_motifs.hpp"
#include "schema/file.hpp"
#include "schema/normalize.hpp"
#include "schema/text.hpp"
#include "tests/fuzz/harness.hpp"

namespace cisdex::fuzz {
namespace {

const Contigs& contigs() {
  static const Contigs all({{"chr1", 5000}, {"chrX", 300}, {"HLA-A*01:01", 100}});
  return all;
}

/// A file without a name that holds `text`.
struct Scratch {
  explicit Scratch(std::string_view text) { file.write(text); }
  File file = File::temporary(std::filesystem::temp_directory_path());
  std::string path = "/proc/self/fd/" + std::to_string(file.descriptor());
};

void expect_on_contig(const Region& region) {
  expect(0 <= region.begin && region.begin <= region.end &&
         region.end <= contigs()[region.contig].length);
}

void expect_one_spelling(Variant variant) {
  const Position length = contigs()[variant.contig].length;
  const auto base_at = [length](Position at) {
    expect(0 <= at && at < length);
    return base_of("AAAACACACGTN"[at % 12]);
  };
  if (normalize(variant, length, base_at) != Status::kOk) return;
  Variant again = variant;
  expect(normalize(again, length, base_at) == Status::kOk && again == variant);
}

void region(std::string_view text) { expect_on_contig(contigs().region(text)); }

void variant(std::string_view text) {
  if (const auto id = RsId::try_parse(text)) expect(RsId::parse(id->text()) == *id);
  if (const auto parsed = contigs().variant(text)) expect_one_spelling(*parsed);
}

void number(std::string_view text) {
  if (const auto decimal = Decimal::parse(text)) {
    expect(std::ssize(decimal->text()) <= Decimal::kMaxText);
    expect(Decimal::parse(decimal->text()).value_or(*decimal).value() == decimal->value());
  }
  parse_integer(text);
  expect(std::isfinite(number_cell(text, "a cell", '\t').value_or(0)));
}

void table(std::string_view text) {
  const auto accepts = [](const Header& header) { return TableLayout::accepts(header, {}); };
  TextTable rows(TextFile(Scratch(text).path), accepts, TableLayout::kWanted);
  const TableLayout layout(rows.header(), {});
  rows.for_each([&](const Fields& fields) {
    expect(fields.size() >= rows.header().names.size());
    const RowCells cells = layout.cells(fields);
    if (const auto contig = contigs().find(cells.chrom)) {
      expect_one_spelling({*contig, std::max<Position>(integer_cell(cells.pos, "POS"), 0) - 1,
                           std::string(cells.first), std::string(cells.second)});
    }
    decimal_cell(fields.back(), "a cell", rows.header().separator);
  });
}

void bed(std::string_view text) {
  const Scratch scratch(text);
  read_bed(scratch.path, contigs(), [](const BedRow& row) { expect_on_contig(row.region); },
           {.positions = true, .clip = true});
  Reporter quiet;
  for (const Peak& peak : read_peaks(scratch.path, contigs(), quiet).overlapping({0, 0, 5000})) {
    expect(peak.begin <= peak.summit && peak.summit <= peak.end);
    expect(peak.strength >= 0 && peak.strength <= 1);
  }
}

void vcf(std::string_view text) {
  VcfFile file(Scratch(text).path);
  file.check_assembly(contigs());
  const std::string_view count = header_attribute(file.info_line("AF"), "Number");
  for (Lines lines; file.next(lines);) {
    lines.for_each(file.path(), [&](std::string_view line) {
      const auto record = VcfRecord::parse(line);
      if (!record) return;
      allele_value(*record, record->info_value("AF").value_or(""), 0, count);
      expect_one_spelling({contigs().find(record->contig).value_or(0), record->position,
                           std::string(record->ref), std::string(split(record->alts, ',')[0])});
    });
  }
}

void fasta(std::string_view text) {
  read_fasta(
      Scratch(text).path, [](std::string_view) {},
      [](std::string_view letters) { expect(is_sequence(letters)); });
}

void motifs(std::string_view text) {
  std::string bytes;
  ByteWriter out(bytes);
  save_motifs(read_motifs(Scratch(text).path), out);
  ByteReader in(bytes);
  try {
    load_motifs(in);
  } catch (const CorruptError&) {
    expect(false);  // a model trained on them could not be loaded
  }
}

void footprints(std::string_view text) {
  const Scratch scratch(text);
  Reporter quiet;
  const FootprintSet set = read_footprints({&scratch.path, 1}, {}, contigs(), quiet);
  for (const Footprint& site : set.overlapping({0, 0, 5000})) {
    expect_on_contig({0, site.begin, site.end});
    expect(std::isfinite(site.ref_log_odds) && std::isfinite(site.alt_log_odds));
  }
}

void merges(std::string_view text) {
  read_rs_merges(Scratch(text).path, [](RsId, RsId) {});
}

void conservation(std::string_view text) {
  Reporter quiet;
  const auto layer = Conservation::open(Scratch(text).path, contigs(), quiet);
  for (const float value : layer->values({0, -5, 100})) expect(value >= 0 && value <= 1);
}

/// Whatever the quick way through imported rows takes, the general way reads alike.
void plain_rows(std::string_view text) {
  static const auto store = Snapshot::open("tests/fixtures/format-1/store.cisdex", Access::kMapped);
  static const auto reference = stored_reference(store);
  const Header header{{"chrom", "pos", "note", "ref", "alt", "x"},
                      text.ends_with(',') ? ',' : '\t'};
  const std::string line = std::string(take_until(text, '\n')) + '\n';
  const auto staged = [](RowBatch& batch) {
    std::string bytes;
    batch.drain([&](std::uint64_t block, std::string_view record) {
      (bytes += std::to_string(block)) += record;
    });
    return bytes;
  };
  std::optional<Decimal> value;
  RowBatch quick(*store, *reference, 1);
  std::string_view rest = line;
  const std::size_t column = 5;
  if (PlainRows(header, {0, 1, 3, 4}, {&column, 1}).take(rest, "20", quick, {&value, 1}) == 0)
    return;
  RowBatch general(*store, *reference, 1);
  try {
    Fields row;
    expect(header.split(split(line, '\n')[0], row));
    value = decimal_cell(row[column], "x", header.separator);
    general.add(row[0], integer_cell(row[1], "POS") - 1, row[3], row[4], {&value, 1});
  } catch (const InputError&) {
    expect(false);
  }
  expect(rest.empty() && staged(quick) == staged(general));
}

constexpr Target kTargets[] = {region, variant, number,     table,  bed,          vcf,
                               fasta,  motifs,  footprints, merges, conservation, plain_rows};

}  // namespace
}  // namespace cisdex::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return cisdex::fuzz::dispatch(data, size, cisdex::fuzz::kTargets);
}
