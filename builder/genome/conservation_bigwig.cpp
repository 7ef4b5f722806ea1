#include "builder/genome/conservation_bigwig.hpp"

#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <optional>

#include "builder/io/bigwig_reader.hpp"
#include "builder/io/text_file.hpp"

namespace cisdex {
namespace {

class BigWig final : public Conservation {
 public:
  BigWig(const std::string& path, const Contigs& contigs)
      : Conservation(contigs), path_(path), names_(contigs.size()) {
    const BigWigReader& opened = file();
    opened.check_assembly(contigs);
    at_line(path_, 0, [&] {
      steps_of(opened.min());
      steps_of(opened.max());
    });
    for (const BigWigReader::Sequence& sequence : opened.sequences()) {
      if (const auto contig = contigs.find(sequence.name)) names_[*contig] = sequence.name;
    }
    if (std::ranges::all_of(names_, &std::string::empty)) {
      fail_at(path_, 0, "has none of the reference's contigs");
    }
  }

 private:
  BigWigReader& file() const {
    std::optional<BigWigReader>& own = files_.local();
    return own ? *own : own.emplace(path_);
  }

  void read(const Region& region, std::span<Steps> steps) const override {
    const std::string& name = names_[region.contig];
    if (name.empty()) return;
    for (const BigWigReader::Run& run : file().runs(name, region.begin, region.end)) {
      const Steps value = at_line(path_, 0, [&] { return steps_of(run.value); });
      for (Position at = run.begin; at < run.end; ++at) steps[at - region.begin] = value;
    }
  }

  std::string path_;
  std::vector<std::string> names_;  ///< The file's name for each contig, or empty.
  mutable tbb::enumerable_thread_specific<std::optional<BigWigReader>> files_;
};

}  // namespace

std::unique_ptr<const Conservation> open_bigwig(const std::string& path, const Contigs& contigs) {
  return std::make_unique<BigWig>(path, contigs);
}

}  // namespace cisdex
