#include "builder/io/bigwig_reader.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "builder/io/bigwig_library.hpp"
#include "builder/io/text_file.hpp"
#include "schema/file.hpp"

namespace cisdex {

bool is_bigwig(const std::string& path) {
  if (!std::filesystem::is_regular_file(path)) return false;
  std::uint32_t magic = 0;
  File::open(path).read_at(0, {reinterpret_cast<char*>(&magic), sizeof magic});
  return magic == BIGWIG_MAGIC;
}

struct BigWigReader::Handle {
  Owned<bigWigFile_t, bwClose> file;
};

BigWigReader::BigWigReader(std::string path)
    : path_(std::move(path)), handle_(std::make_unique<Handle>()) {
  // An absolute path is never taken for a URL.
  handle_->file.reset(bwOpen(std::filesystem::absolute(path_).c_str(), nullptr, "r"));
  if (!handle_->file) damaged();
  const chromList_t& list = *handle_->file->cl;
  for (std::int64_t i = 0; i < list.nKeys; ++i) {
    if (list.chrom[i] == nullptr) damaged();
    sequences_.push_back({list.chrom[i], list.len[i]});
  }
}

BigWigReader::~BigWigReader() = default;

void BigWigReader::damaged() const { fail_at(path_, 0, "the bigWig is truncated or damaged"); }

double BigWigReader::min() const { return handle_->file->hdr->minVal; }
double BigWigReader::max() const { return handle_->file->hdr->maxVal; }

void BigWigReader::check_assembly(const Contigs& contigs) const {
  for (const Sequence& sequence : sequences_) {
    at_line(path_, 0, [&] { contigs.check_length(sequence.name, sequence.length); });
  }
}

std::vector<BigWigReader::Run> BigWigReader::runs(const std::string& sequence, Position begin,
                                                  Position end) {
  const Owned<bwOverlappingIntervals_t, bwDestroyOverlappingIntervals> found(
      bwGetOverlappingIntervals(handle_->file.get(), sequence.c_str(), begin, end));
  if (!found) damaged();
  std::vector<Run> result;
  result.reserve(found->l);
  for (std::uint32_t i = 0; i < found->l; ++i) {
    if (std::isnan(found->value[i])) continue;
    result.push_back({std::max<Position>(found->start[i], begin),
                      std::min<Position>(found->end[i], end), found->value[i]});
  }
  return result;
}

}  // namespace cisdex
