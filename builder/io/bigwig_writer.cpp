#include "builder/io/bigwig_writer.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <limits>

#include "builder/io/bigwig_library.hpp"
#include "cisdex/error.hpp"

namespace cisdex {

struct BigWigWriter::Handle {
  Owned<bigWigFile_t, bwClose> file;
};

BigWigWriter::BigWigWriter(const std::string& path, bool force, const Contigs& contigs)
    : path_(path), contigs_(contigs), pending_(path, force), handle_(std::make_unique<Handle>()) {
  std::vector<const char*> names;
  std::vector<std::uint32_t> lengths;
  for (const Contig& contig : contigs.list()) {
    if (contig.length > std::numeric_limits<std::uint32_t>::max()) {
      throw InputError("contig " + contig.name + " is too long for a bigWig");
    }
    names.push_back(contig.name.c_str());
    lengths.push_back(contig.length);
  }
  constexpr int kZoomLevels = 10;
  auto& file = handle_->file;
  file.reset(bwOpen(std::filesystem::absolute(pending_.temporary()).c_str(), nullptr, "w"));
  check(file && bwCreateHdr(file.get(), kZoomLevels) == 0);
  file->cl = bwCreateChromList(names.data(), lengths.data(), std::ssize(names));
  check(file->cl != nullptr && bwWriteHdr(file.get()) == 0);
}

BigWigWriter::~BigWigWriter() = default;

void BigWigWriter::check(bool written) const {
  if (!written) throw IoError(path_ + ": cannot write; is the disk full?");
}

void BigWigWriter::write(ContigId contig, Position begin, std::span<const float> values) {
  const auto gap = [](float value) { return std::isnan(value); };
  for (auto run = std::ranges::find_if_not(values, gap); run != values.end();) {
    const auto end = std::find_if(run, values.end(), gap);
    check(bwAddIntervalSpanSteps(handle_->file.get(), contigs_[contig].name.c_str(),
                                 begin + (run - values.begin()), 1, 1, &*run, end - run) == 0);
    empty_ = false;
    run = std::find_if_not(end, values.end(), gap);
  }
}

void BigWigWriter::commit() {
  if (empty_) throw InputError(path_ + ": there is no score to write");
  handle_->file.reset();
  // bwClose reports no failure, but the last thing that it writes is this mark.
  const File file = File::open(pending_.temporary());
  std::uint32_t mark = 0;
  file.read_at(file.size() - sizeof mark, {reinterpret_cast<char*>(&mark), sizeof mark});
  check(mark == BIGWIG_MAGIC);
  pending_.commit();
}

}  // namespace cisdex
