#include "builder/genome/conservation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "builder/genome/conservation_bigwig.hpp"
#include "builder/genome/conservation_maf.hpp"
#include "builder/genome/stretch.hpp"
#include "builder/io/bed.hpp"
#include "builder/io/bigwig_reader.hpp"
#include "schema/file.hpp"

namespace cisdex {
namespace {

/// Steps by genome offset, in a file whose holes read as 0.
class Spool final : public Conservation {
 public:
  explicit Spool(const Contigs& contigs)
      : Conservation(contigs), file_(File::temporary(std::filesystem::temp_directory_path())) {}

  void set(ContigId contig, Position position, Steps steps) {
    constexpr std::size_t kMaxRun = 1 << 18;
    const Position offset = offset_of(contig) + position;
    if (offset != run_offset_ + std::ssize(run_) || run_.size() == kMaxRun) {
      flush();
      run_offset_ = offset;
    }
    run_.push_back(steps);
  }

  void flush() {
    file_.write_at(run_offset_ * sizeof(Steps),
                   {reinterpret_cast<const char*>(run_.data()), run_.size() * sizeof(Steps)});
    run_.clear();
  }

 private:
  void read(const Region& region, std::span<Steps> steps) const override {
    file_.read_at((offset_of(region.contig) + region.begin) * sizeof(Steps),
                  {reinterpret_cast<char*>(steps.data()), steps.size_bytes()});
  }

  File file_;
  Position run_offset_ = 0;
  std::vector<Steps> run_;
};

BedCounts spool_bedgraph(TextFile& file, const Contigs& contigs, Spool& spool) {
  return read_bed(file, contigs, [&](const BedRow& row) {
    if (row.fields.size() < 4)
      throw InputError("a bedGraph row needs a value in its fourth column");
    const auto steps = Conservation::steps_of(
        number_cell(row.fields[3], "the conservation", row.separator).value_or(0));
    for (Position at = row.region.begin; at < row.region.end; ++at) {
      spool.set(row.region.contig, at, steps);
    }
  });
}

BedCounts spool_maf(TextFile& file, const Contigs& contigs, Spool& spool) {
  return read_maf(file, contigs, [&](ContigId contig, Position at, std::span<const double> shares) {
    for (const double share : shares) spool.set(contig, at++, Conservation::steps_of(share));
  });
}

}  // namespace

std::unique_ptr<const Conservation> Conservation::open(const std::string& path,
                                                       const Contigs& contigs, Reporter& reporter) {
  if (is_bigwig(path)) return open_bigwig(path, contigs);
  TextFile file(path);
  file.use_threads();
  auto spool = std::make_unique<Spool>(contigs);
  const BedCounts counts = (is_maf(file) ? spool_maf : spool_bedgraph)(file, contigs, *spool);
  spool->flush();
  check_rows(file.path(), counts, reporter);
  return spool;
}

Conservation::Conservation(const Contigs& contigs) : offsets_{0} {
  for (const Contig& contig : contigs.list()) offsets_.push_back(offsets_.back() + contig.length);
}

std::vector<float> Conservation::values(const Region& region) const {
  const Position length = offsets_[region.contig + 1] - offsets_[region.contig];
  const Region inside{region.contig, std::max<Position>(region.begin, 0),
                      std::min(region.end, length)};
  std::vector<Steps> steps(region.size());
  if (inside.size() > 0) {
    read(inside, std::span(steps).subspan(inside.begin - region.begin, inside.size()));
  }
  std::vector<float> result(steps.size());
  std::ranges::transform(steps, result.begin(), [](Steps count) {
    return static_cast<float>(count) / kConservationSteps;
  });
  return result;
}

Conservation::Steps Conservation::steps_of(double value) {
  // A bigWig holds floats, and its bedGraph must round as it does.
  const double steps = std::rint(static_cast<float>(value) * float{kConservationSteps});
  if (steps >= 0 && steps <= kConservationSteps) return static_cast<Steps>(steps);
  throw InputError(fmt::format(
      "the conservation {:g} is not from 0 to 1; phastCons scores are, phyloP and GERP are not",
      value));
}

}  // namespace cisdex
