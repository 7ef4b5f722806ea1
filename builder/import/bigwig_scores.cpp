#include <cmath>
#include <filesystem>

#include "builder/import/score_file.hpp"
#include "builder/io/bigwig_reader.hpp"

namespace cisdex {
namespace {

constexpr Position kBasesPerJob = 1 << 16;

class BigWigScores final : public ScoreFile {
 public:
  BigWigScores(const std::string& path, const FieldChoice& choice) : path_(path), file_(path) {
    fields_ = choice.resolve({std::filesystem::path(path).stem()});
    if (fields_.size() > 1)
      throw UsageError("a bigWig makes one track, so --fields takes one name");
  }

  void read(Staging& staging) override {
    file_.check_assembly(staging.contigs());
    // These regions number the contigs as the file does.
    std::vector<Region> parts;
    for (ContigId i = 0; i < file_.sequences().size(); ++i) {
      std::ranges::copy(cut({i, 0, file_.sequences()[i].length}, kBasesPerJob),
                        std::back_inserter(parts));
    }
    std::size_t next = 0;
    const auto fetch = [&](Job& job) {
      if (next == parts.size()) return false;
      job.part = parts[next++];
      job.runs = file_.runs(name(job.part.contig), job.part.begin, job.part.end);
      return true;
    };
    staging.read<Job>(fetch, [&](const Job& job, RowBatch& batch) {
      at_line(path_, 0, [&] { spread(job, batch); });
    });
  }

 private:
  struct Job {
    Region part;
    std::vector<BigWigReader::Run> runs;
  };

  const std::string& name(ContigId contig) const { return file_.sequences()[contig].name; }

  void spread(const Job& job, RowBatch& batch) const {
    const std::string_view contig = name(job.part.contig);
    for (const BigWigReader::Run& run : job.runs) {
      if (std::isinf(run.value)) throw InputError("holds a value that is infinite");
      const std::optional<Decimal> value = Decimal::of(run.value);
      for (Position at = run.begin; at < run.end; ++at) batch.add_base(contig, at, {&value, 1});
    }
  }

  std::string path_;
  BigWigReader file_;
};

}  // namespace

std::unique_ptr<ScoreFile> open_bigwig_scores(const std::string& path, const FieldChoice& choice) {
  return std::make_unique<BigWigScores>(path, choice);
}

}  // namespace cisdex
