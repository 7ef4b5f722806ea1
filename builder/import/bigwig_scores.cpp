
#include <cmath>
#include <filesystem>

#include "builder/import/score_file.hpp"
#include "builder/io/bigwig_library.hpp"

namespace cisdex {
namespace {

constexpr Position kBasesPerJob = 1 << 16;

class BigWigScores final : public ScoreFile {
 public:
  // An absolute path is never taken for a URL.
  BigWigScores(const std::string& path, const FieldChoice& choice)
      : path_(path), file_(bwOpen(std::filesystem::absolute(path).c_str(), nullptr, "r")) {
    if (!file_) damaged();
    fields_ = choice.resolve({std::filesystem::path(path).stem()});
    if (fields_.size() > 1)
      throw UsageError("a bigWig makes one track, so --fields takes one name");
  }

  void read(Staging& staging) override {
    // These regions number the contigs as the file does.
    std::vector<Region> parts;
    for (ContigId i = 0; i < file_->cl->nKeys; ++i) {
      if (name(i) == nullptr) damaged();
      const Position length = file_->cl->len[i];
      at_line(path_, 0,
              [&] { staging.snapshot().catalog().contigs.check_length(name(i), length); });
      std::ranges::copy(cut({i, 0, length}, kBasesPerJob), std::back_inserter(parts));
    }
    std::size_t next = 0;
    const auto fetch = [&](Job& job) {
      if (next == parts.size()) return false;
      job.part = parts[next++];
      job.runs.reset(bwGetOverlappingIntervals(file_.get(), name(job.part.contig), job.part.begin,
                                               job.part.end));
      if (!job.runs) damaged();
      if (!job.batch) job.batch.emplace(staging);
      return true;
    };
    run_pipeline<Job>(
        fetch, [&](Job& job) { at_line(path_, 0, [&] { spread(job); }); },
        [&](Job& job) { staging.take(*job.batch); });
  }

 private:
  struct Job {
    Region part;
    Owned<bwOverlappingIntervals_t, bwDestroyOverlappingIntervals> runs;
    std::optional<Staging::Batch> batch;
  };

  [[noreturn]] void damaged() const { fail_at(path_, 0, "the bigWig is truncated or damaged"); }
  const char* name(ContigId contig) const { return file_->cl->chrom[contig]; }

  void spread(Job& job) const {
    const std::string_view contig = name(job.part.contig);
    const bwOverlappingIntervals_t& runs = *job.runs;
    for (std::uint32_t i = 0; i < runs.l; ++i) {
      if (std::isnan(runs.value[i])) continue;
      if (std::isinf(runs.value[i])) throw InputError("holds a value that is infinite");
      const std::optional<Decimal> value = Decimal::of(runs.value[i]);
      const Position end = std::min<Position>(runs.end[i], job.part.end);
      for (Position at = std::max<Position>(runs.start[i], job.part.begin); at < end; ++at) {
        job.batch->add_base(contig, at, {&value, 1});
      }
    }
  }

  std::string path_;
  Owned<bigWigFile_t, bwClose> file_;
};

}  // namespace

std::unique_ptr<ScoreFile> open_bigwig_scores(const std::string& path, const FieldChoice& choice) {
  return std::make_unique<BigWigScores>(path, choice);
}

}  // namespace cisdex
