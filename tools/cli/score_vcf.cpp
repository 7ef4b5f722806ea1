#include "tools/cli/score_vcf.hpp"

#include <fmt/format.h>

#include "builder/io/vcf_alleles.hpp"
#include "builder/models/model_set.hpp"
#include "builder/util/pipeline.hpp"

namespace cisdex::cli {
namespace {

struct Job {
  Lines lines;
  std::string rows;
  Tally tally;
};

void append_scores(const VcfAllele& allele, const ModelSet& models, std::string& out) {
  if (allele.status != Status::kOk) {
    for (std::size_t i = 0; i < models.size(); ++i) out += "\t.";
    return;
  }
  models.score(allele.variant, [&](const VariantScore& score) {
    // Adding zero turns -0 into 0.
    fmt::format_to(std::back_inserter(out), "\t{:.6g}", score.value + 0.0F);
  });
}

}  // namespace

Tally score_vcf(VcfFile& variants, const Genome& genome, std::span<const TrainedModel> models,
                Output& output) {
  variants.check_assembly(genome.contigs());
  std::string held = "#CHROM\tPOS\tREF\tALT\tID\tAF";
  for (const TrainedModel& trained : models) held += '\t' + trained.name;
  held += '\n';

  const ModelSet set(genome, models);
  const auto score = [&](Job& job) {
    job.rows.clear();
    job.tally = {};
    AlleleSplitter alleles(*genome.reference);
    job.lines.for_each(variants.path(), [&](std::string_view line) {
      const auto record = VcfRecord::parse(line);
      if (!record) return;
      alleles.for_each(*record, [&](const VcfAllele& allele) {
        fmt::format_to(std::back_inserter(job.rows), "{}\t{}\t{}\t{}\t{}\t{}", record->contig,
                       record->position + 1, record->ref, allele.alt,
                       record->id.empty() ? "." : record->id,
                       allele_frequency(*record, allele.index));
        append_scores(allele, set, job.rows);
        job.rows += '\n';
        job.tally.add(allele.status);
      });
    });
  };
  AssemblyCheck check(variants.path(), genome.contigs());
  run_pipeline<Job>([&](Job& job) { return variants.next(job.lines); }, score,
                    [&](Job& job) {
                      check.add(job.tally);
                      held += job.rows;
                      if (check.settled()) output.write(std::exchange(held, {}));
                    });
  const Tally tally = check.finish();
  output.write(held);
  return tally;
}

}  // namespace cisdex::cli
