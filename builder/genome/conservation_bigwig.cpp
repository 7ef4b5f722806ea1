#include "builder/genome/conservation_bigwig.hpp"

#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "builder/io/bigwig_library.hpp"
#include "builder/io/text_file.hpp"
#include "schema/file.hpp"

namespace cisdex {
namespace {

class BigWig final : public Conservation {
 public:
  // An absolute path is never taken for a URL.
  BigWig(const std::string& path, const Contigs& contigs)
      : Conservation(contigs), path_(std::filesystem::absolute(path)), names_(contigs.size()) {
    at_line(path_, 0, [&] {
      const bigWigFile_t& opened = *file();
      steps_of(opened.hdr->minVal);
      steps_of(opened.hdr->maxVal);
      for (std::int64_t i = 0; i < opened.cl->nKeys; ++i) {
        const char* name = opened.cl->chrom[i];
        if (name == nullptr) damaged();
        contigs.check_length(name, opened.cl->len[i]);
        if (const auto contig = contigs.find(name)) names_[*contig] = name;
      }
      if (std::ranges::all_of(names_, &std::string::empty)) {
        throw InputError("has none of the reference's contigs");
      }
    });
  }

 private:
  [[noreturn]] static void damaged() { throw InputError("the bigWig is truncated or damaged"); }

  bigWigFile_t* file() const {
    auto& own = files_.local();
    if (!own) own.reset(bwOpen(path_.c_str(), nullptr, "r"));
    if (!own) damaged();
    return own.get();
  }

  void read(const Region& region, std::span<Steps> steps) const override {
    const std::string& name = names_[region.contig];
    if (name.empty()) return;
    at_line(path_, 0, [&] {
      const Owned<bwOverlappingIntervals_t, bwDestroyOverlappingIntervals> runs(
          bwGetOverlappingIntervals(file(), name.c_str(), region.begin, region.end));
      if (!runs) damaged();
      for (std::uint32_t i = 0; i < runs->l; ++i) {
        if (std::isnan(runs->value[i])) continue;
        const Steps value = steps_of(runs->value[i]);
        const Position end = std::min<Position>(runs->end[i], region.end);
        for (Position at = std::max<Position>(runs->start[i], region.begin); at < end; ++at) {
          steps[at - region.begin] = value;
        }
      }
    });
  }

  std::string path_;
  std::vector<std::string> names_;  ///< The file's name for each contig, or empty.
  mutable tbb::enumerable_thread_specific<Owned<bigWigFile_t, bwClose>> files_;
};

}  // namespace

bool is_bigwig(const std::string& path) {
  if (!std::filesystem::is_regular_file(path)) return false;
  std::uint32_t magic = 0;
  File::open(path).read_at(0, {reinterpret_cast<char*>(&magic), sizeof magic});
  return magic == BIGWIG_MAGIC;
}

std::unique_ptr<const Conservation> open_bigwig(const std::string& path, const Contigs& contigs) {
  return std::make_unique<BigWig>(path, contigs);
}

}  // namespace cisdex
