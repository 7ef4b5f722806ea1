#include "builder/build/known_variants.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "builder/io/decimal_cell.hpp"
#include "builder/io/tally.hpp"
#include "builder/io/vcf_alleles.hpp"
#include "builder/util/external_sort.hpp"
#include "builder/util/pipeline.hpp"
#include "schema/blocks/known_block.hpp"
#include "store/table_writer.hpp"

namespace cisdex {
namespace {

struct Job {
  Lines lines;
  std::string records;  ///< For each allele its place, then its Known record as text.
  Tally tally;
  std::vector<bool> info_seen;
};

/// With the digits that the file has, or if it has more than a double does, a double's.
std::optional<Decimal> frequency_of(std::string_view text) {
  const auto value = text.size() > 18 ? parse_number(text) : std::nullopt;
  return value ? Decimal::of(*value) : decimal_cell(text, "AF", '\t');
}

/// Turns one file's lines into Known records.
class Parser {
 public:
  Parser(const VcfFile& file, const KnownSources& sources, const Reference& reference,
         const RegionSet& regions)
      : file_(file),
        keys_(sources.info),
        reference_(reference),
        regions_(regions),
        layout_(reference.contigs()) {
    for (const std::string& key : keys_) {
      numbers_.push_back(header_attribute(file.info_line(key), "Number"));
    }
  }

  void parse(Job& job) const {
    job.records.clear();
    job.tally = {};
    job.info_seen.assign(keys_.size(), false);
    AlleleSplitter alleles(reference_);
    ContigLookup contigs(reference_.contigs());
    job.lines.for_each(file_.path(), [&](std::string_view line) {
      const auto record = VcfRecord::parse(line);
      if (!record) return;
      if (is_snv_elsewhere(*record, contigs)) return job.tally.add(Status::kNotBuilt);
      alleles.for_each(*record, [&](VcfAllele& allele) { add(*record, allele, job); });
    });
  }

 private:
  /// An SNV cannot move, so one outside the regions is passed over without reading the reference.
  bool is_snv_elsewhere(const VcfRecord& record, ContigLookup& contigs) const {
    if (record.ref.size() != 1 || record.alts.size() != 1) return false;
    const auto contig = contigs(record.contig);
    return contig && record.position < reference_.contigs()[*contig].length &&
           !regions_.contains(*contig, record.position);
  }

  void add(const VcfRecord& record, VcfAllele& allele, Job& job) const {
    const Variant& variant = allele.variant;
    if (allele.status == Status::kUnknownContig || allele.status == Status::kOutsideContig) {
      return job.tally.add(allele.status);
    }
    if (!regions_.contains(variant.contig, variant.position))
      return job.tally.add(Status::kNotBuilt);
    job.tally.add(allele.status);
    ByteWriter out(job.records);
    out.varint(layout_.place(variant.contig, variant.position));

    Known known;
    known.variant = std::move(allele.variant);
    known.status = allele.status;
    known.add_ids(record.id);
    known.frequency = frequency_of(allele_frequency(record, allele.index));
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      if (i > 0) known.info += '\t';
      const auto values = record.info_value(keys_[i]);
      if (!values) continue;
      job.info_seen[i] = true;
      const std::string_view value =
          values->empty() ? "1" : allele_value(record, *values, allele.index, numbers_[i]);
      if (value != ".") known.info += value;
    }
    thread_local std::string bytes;
    bytes.clear();
    ByteWriter record_out(bytes);
    known.write(record_out);
    out.text(bytes);
  }

  const VcfFile& file_;
  const std::vector<std::string>& keys_;
  const Reference& reference_;
  const RegionSet& regions_;
  Layout layout_;
  std::vector<std::string_view> numbers_;
};

/// A field keeps its type if it has one value per allele; a list is kept as text.
void describe(const VcfFile& file, InfoField& field) {
  const std::string_view line = file.info_line(field.key);
  if (line.empty() || !field.type.empty()) return;
  const std::string_view type = header_attribute(line, "Type");
  const std::string_view number = header_attribute(line, "Number");
  const bool single = number == "1" || number == "A" || number == "R";
  field.type = type == "Flag" ? "Integer" : single && type != "Character" ? type : "String";
  field.description = header_attribute(line, "Description");
  std::erase(field.description, '\\');
}

/// One record for an allele that was given several times, with the first of each value. Structural
/// variants that differ in extent share a symbolic ALT, so there a value that differs is dropped.
Known merged(std::span<Known> repeats) {
  const bool symbolic = repeats[0].status == Status::kSymbolic;
  const auto choose = [&](const auto& value_of) {
    using Value = decltype(value_of(repeats[0]));
    Value chosen{};
    for (const Known& known : repeats) {
      const Value value = value_of(known);
      if (chosen == Value{}) chosen = value;
      if (symbolic && value != Value{} && value != chosen) return Value{};
    }
    return chosen;
  };
  Known result = repeats[0];
  for (const Known& known : repeats.subspan(1)) result.add_ids(known.ids);
  result.frequency = choose([](const Known& known) { return known.frequency; });
  std::vector<std::string_view> values = split(repeats[0].info, '\t');
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = choose([i](const Known& known) { return split(known.info, '\t')[i]; });
  }
  result.info = fmt::format("{}", fmt::join(values, "\t"));
  return result;
}

void merge_repeats(std::vector<Known>& block) {
  if (!std::ranges::is_sorted(block, {}, &Known::variant)) {
    std::ranges::stable_sort(block, {}, &Known::variant);
  }
  auto kept = block.begin();
  for (auto first = block.begin(), end = first; first != block.end(); first = end, ++kept) {
    end = std::find_if(first + 1, block.end(),
                       [&](const Known& next) { return next.variant != first->variant; });
    if (end - first > 1) {
      *kept = merged({first, end});
    } else if (kept != first) {
      *kept = std::move(*first);
    }
  }
  block.erase(kept, block.end());
}

void write_blocks(ExternalSorter& sorter, const std::string& directory, Catalog& catalog,
                  Reporter& reporter) {
  const Layout layout(catalog.contigs);
  TableWriter table(directory, {Content::kKnown});
  std::vector<Known> block;
  std::uint64_t index = 0;
  std::uint64_t done = 0;
  Region region;
  const auto flush = [&] {
    if (block.empty()) return;
    reporter.progress("Storing variants", done += block.size(), sorter.size());
    merge_repeats(block);
    table.put(index, KnownBlock::encode(block));
    catalog.summaries[region.contig].known += block.size();
    block.clear();
  };
  sorter.drain([&](std::uint64_t place, std::string_view bytes) {
    if (block.empty() || place / kBlockSize != index) {
      flush();
      index = place / kBlockSize;
      region = layout.region(index);
    }
    ByteReader in(bytes);
    block.push_back(Known::read(in, region.contig, region.begin + place % kBlockSize));
  });
  flush();
  table.finish(catalog.files);
}

}  // namespace

void write_known_variants(const KnownSources& sources, const Reference& reference,
                          const RegionSet& regions, const std::string& directory, Catalog& catalog,
                          Reporter& reporter) {
  std::vector<InfoField>& fields = catalog.info_fields;
  for (const std::string& key : sources.info) fields.push_back({key, {}, {}});
  ExternalSorter sorter(directory);
  Tally total;
  for (const std::string& path : sources.variants) {
    reporter.progress("Reading variants", &path - sources.variants.data(), sources.variants.size());
    VcfFile file(path);
    file.check_assembly(reference.contigs());
    file.use_threads();
    for (InfoField& field : fields) describe(file, field);
    const Parser parser(file, sources, reference, regions);
    AssemblyCheck check(file.path(), reference.contigs());
    const auto keep = [&](const Job& job) {
      check.add(job.tally);
      for (ByteReader in(job.records); !in.empty();) {
        const std::uint64_t place = in.varint();
        sorter.add(place, in.text());
      }
      for (std::size_t i = 0; i < fields.size(); ++i) {
        if (job.info_seen[i] && fields[i].type.empty()) fields[i].type = "String";
      }
    };
    run_pipeline<Job>([&](Job& job) { return file.next(job.lines); },
                      [&](Job& job) { parser.parse(job); }, keep);
    total += check.finish();
  }
  if (total.total() == total[Status::kUnknownContig] + total[Status::kOutsideContig]) {
    throw InputError(fmt::format("{}: no variant lies on a contig of the reference",
                                 fmt::join(sources.variants, ", ")));
  }
  for (const InfoField& field : fields) {
    if (field.type.empty()) throw InputError("no variant file has INFO field " + quote(field.key));
  }
  reporter.note((catalog.shard_count > 1 ? "known variants, with other shards' as not built: "
                                         : "known variants: ") +
                total.summary());
  write_blocks(sorter, directory, catalog, reporter);
}

}  // namespace cisdex
