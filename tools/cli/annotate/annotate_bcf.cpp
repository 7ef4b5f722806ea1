#include <htslib/kstring.h>

#include <utility>

#include "builder/util/pipeline.hpp"
#include "tools/cli/annotate/annotate_vcf.hpp"
#include "tools/cli/annotate/hts_writer.hpp"
#include "tools/cli/annotate/site_annotator.hpp"

namespace cisdex::cli {
namespace {

constexpr std::size_t kBytesPerJob = std::size_t{1} << 17;

struct Job {
  std::vector<OwnedRecord> records;
  std::uint64_t first_record = 1;
  std::optional<SiteAnnotator> annotator;
  Tally tally;
};

bool fill(BcfReader& reader, Job& job) {
  job.records.clear();
  job.first_record = reader.count() + 1;
  for (std::size_t size = 0; size < kBytesPerJob;) {
    OwnedRecord record(bcf_init());
    if (!reader.next(*record)) break;
    size += sizeof(bcf1_t) + record->shared.l + record->indiv.l;
    job.records.push_back(std::move(record));
  }
  return !job.records.empty();
}

void check_lengths(const bcf_hdr_t& header, const Contigs& contigs) {
  for (int i = 0; i < header.n[BCF_DT_CTG]; ++i) {
    const bcf_idpair_t& contig = header.id[BCF_DT_CTG][i];
    if (contig.key != nullptr && contig.val->info[0] != 0) {
      contigs.check_length(contig.key, static_cast<Position>(contig.val->info[0]));
    }
  }
}

/// A copy of `input` that declares `columns`, and numbers every other name as before.
OwnedHeader with_columns(const bcf_hdr_t& input, std::span<const Column> columns) {
  OwnedHeader header(bcf_hdr_dup(&input));
  if (!header) throw std::bad_alloc();
  for (const Column& column : columns) {
    bcf_hdr_remove(header.get(), BCF_HL_INFO, column.info_key.c_str());
    if (bcf_hdr_append(header.get(), column.vcf_header().c_str()) != 0) throw std::bad_alloc();
  }
  if (bcf_hdr_sync(header.get()) != 0) throw std::bad_alloc();
  return header;
}

/// Empty `values` remove the key. Returns htslib's status.
int set_info(const bcf_hdr_t& header, bcf1_t& record, const Column& column,
             const std::string& values) {
  const char* key = column.info_key.c_str();
  if (column.type != "Float") {
    return bcf_update_info_string(&header, &record, key, values.empty() ? nullptr : values.c_str());
  }
  std::vector<float> numbers;
  for (std::string_view rest = values; !rest.empty();) {
    const auto number = parse_number(take_until(rest, ','));
    numbers.push_back(static_cast<float>(number.value_or(0)));
    if (!number) bcf_float_set_missing(numbers.back());
  }
  return bcf_update_info_float(&header, &record, key, numbers.data(), std::ssize(numbers));
}

void drop_replaced(const bcf_hdr_t& header, std::span<const std::string> replaced, bcf1_t& record) {
  for (const std::string& key : replaced) {
    // This fails only for a key that the header lacks, and so the record too.
    bcf_update_info_string(&header, &record, key.c_str(), nullptr);
  }
}

void annotate(const bcf_hdr_t& header, std::span<const Column> columns, bcf1_t& record, Job& job) {
  if (bcf_unpack(&record, BCF_UN_STR) != 0 || record.n_allele == 0) {
    throw InputError("the BCF record is damaged");
  }
  std::string alts = record.n_allele == 1 ? "." : record.d.allele[1];
  for (unsigned i = 2; i < record.n_allele; ++i) (alts += ',') += record.d.allele[i];
  const VcfRecord site{
      bcf_seqname_safe(&header, &record), record.pos, {}, record.d.allele[0], alts, {}};
  const std::vector<std::string>& values = job.annotator->values(site, job.tally);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (set_info(header, record, columns[i], values[i]) < 0) {
      throw InputError("the BCF record cannot take " + columns[i].info_key);
    }
  }
}

}  // namespace

Tally annotate_bcf(const AnnotateRequest& request, OwnedStream stream) {
  const std::string path = request.input == "-" ? "standard input" : request.input;
  BcfReader reader(std::move(stream), path);
  at_line(path, 0, [&] { check_lengths(reader.header(), request.contigs()); });
  const std::vector<Column> columns = info_columns(request);
  const OwnedHeader header = with_columns(reader.header(), columns);
  HtsWriter writer(request);

  const auto work = [&](Job& job) {
    if (!job.annotator) job.annotator.emplace(request.store, columns);
    std::uint64_t number = job.first_record;
    for (const OwnedRecord& record : job.records) {
      drop_replaced(*header, request.replaced, *record);
      at_line(path, number++, [&] { annotate(*header, columns, *record, job); });
    }
  };
  std::vector<OwnedRecord> held;
  bool started = false;
  const auto release = [&] {
    if (!std::exchange(started, true)) writer.write(*header);
    for (const OwnedRecord& record : held) writer.write(*header, *record);
    held.clear();
  };
  AssemblyCheck check(path, request.contigs());
  run_pipeline<Job>([&](Job& job) { return fill(reader, job); }, work,
                    [&](Job& job) {
                      check.add(std::exchange(job.tally, {}));
                      std::ranges::move(job.records, std::back_inserter(held));
                      if (check.settled()) release();
                    });
  const Tally tally = check.finish();
  release();
  writer.commit();
  return tally;
}

}  // namespace cisdex::cli
