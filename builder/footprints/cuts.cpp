#include "builder/footprints/cuts.hpp"

#include <fmt/format.h>
#include <htslib/sam.h>
#include <tbb/parallel_for_each.h>

#include <algorithm>

#include "builder/io/bed.hpp"
#include "builder/io/text_file.hpp"
#include "builder/util/pipeline.hpp"

namespace cisdex {
namespace {

constexpr Position kBlock = 1 << 15;
/// Tn5 copies nine bases, whose middle one is this far into each of the two reads.
constexpr Position kTn5Shift = 4;
constexpr int kUnusable = BAM_FUNMAP | BAM_FSECONDARY | BAM_FSUPPLEMENTARY | BAM_FQCFAIL | BAM_FDUP;

/// Tells from the first bytes, which stay unread.
bool holds_alignments(hFILE& stream) {
  htsFormat format{};
  hts_detect_format(&stream, &format);
  return format.format == bam || format.format == sam || format.format == cram;
}

Owned<htsFile, hts_close> open_alignments(OwnedStream stream, const std::string& path) {
  Owned<htsFile, hts_close> file(hts_hopen(stream.get(), path.c_str(), "r"));
  if (file) static_cast<void>(stream.release());  // the file now owns it
  if (!file || (file->format.format != bam && file->format.format != sam)) {
    fail_at(path, 0, "is not BAM or SAM; convert it with samtools view -b");
  }
  if (hts_check_EOF(file.get()) == 0) fail_at(path, 0, "is truncated");
  hts_set_threads(file.get(), static_cast<int>(thread_count()));
  return file;
}

}  // namespace

Cuts::Cuts(std::span<const std::string> paths, const ReadOptions& options, const Contigs& contigs,
           Reporter& reporter)
    : options_(options), contigs_(&contigs) {
  for (const Contig& contig : contigs.list()) blocks_.emplace_back(contig.length / kBlock + 1);
  for (const std::string& path : paths) {
    OwnedStream stream = open_stream(path);
    const std::uint64_t before = size_;
    if (holds_alignments(*stream)) {
      read_alignments(std::move(stream), path, reporter);
    } else {
      read_intervals(std::move(stream), path, reporter);
    }
    if (size_ == before) fail_at(path, 0, "has no usable read on a contig of the reference");
  }
  for (auto& blocks : blocks_) {
    tbb::parallel_for_each(blocks,
                           [](std::vector<std::uint16_t>& cuts) { std::ranges::sort(cuts); });
  }
}

void Cuts::read_alignments(OwnedStream stream, const std::string& path, Reporter& reporter) {
  const auto file = open_alignments(std::move(stream), path);
  const Owned<sam_hdr_t, sam_hdr_destroy> header(sam_hdr_read(file.get()));
  if (!header) fail_at(path, 0, "has a damaged header");
  std::vector<std::optional<ContigId>> ids;
  for (int i = 0; i < sam_hdr_nref(header.get()); ++i) {
    const std::string_view name = sam_hdr_tid2name(header.get(), i);
    ids.push_back(contigs_->find(name));
    at_line(path, 0, [&] { contigs_->check_length(name, sam_hdr_tid2len(header.get(), i)); });
  }
  const Owned<bam1_t, bam_destroy1> record(bam_init1());
  std::uint64_t records = 0;
  std::uint64_t used = 0;
  int status = 0;
  while ((status = sam_read1(file.get(), header.get(), record.get())) >= 0) {
    ++records;
    const bam1_core_t& core = record->core;
    if ((core.flag & kUnusable) != 0 || core.qual < options_.min_quality || core.tid < 0) continue;
    if (const auto contig = ids.at(core.tid)) {
      add({*contig, core.pos, bam_endpos(record.get())}, bam_is_rev(record));
      ++used;
    }
  }
  if (status < -1) fail_at(path, 0, fmt::format("is damaged after {} records", records));
  // A pipe's end cannot be checked in advance.
  if (file->format.format == bam) require_complete(*file->fp.bgzf, path);
  reporter.note(fmt::format(
      "{}: {} reads; skipped {} more that are duplicates, poorly mapped or off the reference", path,
      used, records - used));
}

void Cuts::read_intervals(OwnedStream stream, const std::string& path, Reporter& reporter) {
  TextFile file(std::move(stream), path);
  const BedCounts counts = read_bed(file, *contigs_, [&](const BedRow& row) {
    if (!options_.single_end) {
      add(row.region, false);
      add(row.region, true);
    } else if (row.fields.size() > 5 && (row.fields[5] == "+" || row.fields[5] == "-")) {
      add(row.region, row.fields[5] == "-");
    } else {
      throw InputError("a single-end read needs its strand in column 6");
    }
  });
  reporter.note(fmt::format("{}: {} {}; skipped {} more on contigs that the reference lacks", path,
                            counts.rows, options_.single_end ? "reads" : "fragments",
                            counts.absent_contig));
}

void Cuts::add(const Region& read, bool reverse) {
  const Position shift = options_.dnase ? 0 : kTn5Shift;
  Position at = reverse ? read.end - 1 - shift : read.begin + shift;
  if (options_.shifted) at = reverse ? read.end : read.begin;
  if (at < 0 || at >= (*contigs_)[read.contig].length) return;
  blocks_[read.contig][at / kBlock].push_back(
      static_cast<std::uint16_t>(at % kBlock * 2 + (reverse ? 1 : 0)));
  ++size_;
}

bool Cuts::covers(const Region& region) const {
  const auto first = blocks_[region.contig].begin();
  return std::any_of(first + region.begin / kBlock, first + region.end / kBlock + 1,
                     [](const std::vector<std::uint16_t>& cuts) { return !cuts.empty(); });
}

void Cuts::in_window(const Region& window, bool flipped, std::vector<std::uint16_t>& bins) const {
  bins.clear();
  const auto& blocks = blocks_[window.contig];
  const Position count = 2 * window.size();
  for (Position block = std::max<Position>(window.begin, 0) / kBlock;
       block < std::ssize(blocks) && block * kBlock < window.end; ++block) {
    const Position first = 2 * (window.begin - block * kBlock);
    const std::vector<std::uint16_t>& cuts = blocks[block];
    for (auto cut = std::lower_bound(cuts.begin(), cuts.end(), first);
         cut != cuts.end() && *cut < first + count; ++cut) {
      bins.push_back(
          static_cast<std::uint16_t>(flipped ? count - 1 - (*cut - first) : *cut - first));
    }
  }
}

}  // namespace cisdex
