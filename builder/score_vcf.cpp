#include "builder/score_vcf.hpp"

#include <fmt/format.h>

#include "builder/genome/haplotypes.hpp"
#include "builder/io/vcf_alleles.hpp"
#include "builder/util/pipeline.hpp"

namespace cisdex {
namespace {

struct Job {
  Lines lines;
  std::string rows;
  Tally tally;
};

void append_scores(const VcfAllele& allele, const Genome& genome,
                   std::span<const TrainedModel> models, std::string& out) {
  if (allele.status != Status::kOk) {
    for (std::size_t i = 0; i < models.size(); ++i) out += "\t.";
    return;
  }
  Position flank = 0;
  for (const TrainedModel& trained : models) flank = std::max(flank, trained.model->traits().flank);
  const Stretch stretch = genome.fetch(surroundings(allele.variant, flank));
  for (const TrainedModel& trained : models) {
    // Adding zero turns -0 into 0.
    const float value = trained.model->score(stretch, allele.variant).value + 0.0F;
    fmt::format_to(std::back_inserter(out), "\t{:.6g}", value);
  }
}

}  // namespace

Tally score_vcf(VcfFile& variants, const Genome& genome, std::span<const TrainedModel> models,
                Output& output) {
  variants.check_assembly(genome.contigs());
  std::string header = "#CHROM\tPOS\tREF\tALT\tID\tAF";
  for (const TrainedModel& trained : models) header += '\t' + trained.name;
  header += '\n';

  const auto score = [&](Job& job) {
    job.rows.clear();
    job.tally = {};
    AlleleSplitter alleles(*genome.reference);
    job.lines.for_each(variants.path(), [&](std::string_view line) {
      const auto record = VcfRecord::parse(line);
      if (!record) return;
      const std::string_view frequencies = record->info_value("AF").value_or("");
      alleles.for_each(*record, [&](const VcfAllele& allele) {
        fmt::format_to(std::back_inserter(job.rows), "{}\t{}\t{}\t{}\t{}\t{}", record->contig,
                       record->position + 1, record->ref, allele.alt,
                       record->id.empty() ? "." : record->id,
                       allele_value(*record, frequencies, allele.index, "A"));
        append_scores(allele, genome, models, job.rows);
        job.rows += '\n';
        job.tally.add(allele.status);
      });
    });
  };
  Tally tally;
  run_pipeline<Job>([&](Job& job) { return variants.next(job.lines); }, score,
                    [&](Job& job) {
                      (tally += job.tally).check_assembly(variants.path(), genome.contigs());
                      output.write(std::exchange(header, {}));
                      output.write(job.rows);
                    });
  output.write(header);
  return tally;
}

}  // namespace cisdex
