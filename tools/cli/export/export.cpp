#include "tools/cli/export/export.hpp"

#include <htslib/tbx.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "builder/io/bigwig_writer.hpp"
#include "builder/util/pipeline.hpp"
#include "tools/cli/query_runner.hpp"

namespace cisdex::cli {

void export_rows(const ExportRequest& request, const RowWriter& writer, Format format) {
  constexpr Position kTbiReach = Position{1} << 29;
  constexpr int kCsiShift = 14;
  const bool csi = std::ranges::any_of(request.regions, [&](const Region& region) {
    return request.store.store().contigs()[region.contig].length >= kTbiReach;
  });
  Output output(request.output, request.force, /*compress=*/true);
  PendingFile index(request.output + (csi ? ".csi" : ".tbi"), request.force);

  output.write(writer.header());
  QueryRunner(request.store, writer, output)
      .answer(std::vector<Target>(request.regions.begin(), request.regions.end()));
  const std::string& data = output.finish();

  const tbx_conf_t columns =
      format == Format::kVcf ? tbx_conf_vcf : tbx_conf_t{TBX_GENERIC, 1, 2, 2, '#', 0};
  // An absolute path is never taken for a URL.
  if (tbx_index_build3(std::filesystem::absolute(data).c_str(),
                       std::filesystem::absolute(index.temporary()).c_str(), csi ? kCsiShift : 0,
                       static_cast<int>(thread_count()), &columns) != 0) {
    throw IoError(request.output + ": cannot write its index; is the disk full?");
  }
  output.commit();
  index.commit();
}

void export_bigwig(const ExportRequest& request, Track track) {
  struct Job {
    Region part;
    std::vector<float> values;
  };
  std::vector<Region> parts;
  for (const Region& region : request.regions) {
    std::ranges::copy(cut(region, 64 * kBlockSize), std::back_inserter(parts));
  }
  std::size_t next = 0;
  const auto deal = [&](Job& job) {
    if (next == parts.size()) return false;
    job.part = parts[next++];
    return true;
  };
  const auto find_largest = [&](Job& job) {
    job.values.assign(job.part.size(), NAN);
    Cursor cursor = request.store.cursor();
    for (const Hit& hit : cursor.scan(job.part)) {
      const std::optional<float> score = hit.variant().is_snv() ? hit.score(track) : std::nullopt;
      float& largest = job.values[hit.variant().position - job.part.begin];
      if (score && (std::isnan(largest) || std::abs(*score) > std::abs(largest))) largest = *score;
    }
  };
  BigWigWriter writer(request.output, request.force, request.store.store().contigs());
  run_pipeline<Job>(deal, find_largest,
                    [&](Job& job) { writer.write(job.part.contig, job.part.begin, job.values); });
  writer.commit();
}

}  // namespace cisdex::cli
