#include "builder/genome/fasta_reference.hpp"

#include <fmt/format.h>
#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <filesystem>

#include "builder/io/fasta.hpp"
#include "builder/io/fields.hpp"
#include "builder/io/text_file.hpp"
#include "schema/file.hpp"

namespace cisdex {
namespace {

namespace fs = std::filesystem;

class UnpackedFasta final : public Reference {
 public:
  UnpackedFasta(const std::string& path, const std::string& assembly)
      : file_(File::temporary(fs::temp_directory_path())) {
    std::vector<Contig> contigs;
    std::string buffer;
    Position size = 0;
    const auto start = [&](std::string_view name) {
      if (name.empty()) throw InputError("the sequence has no name");
      contigs.push_back({std::string(name), 0});
      offsets_.push_back(size);
    };
    read_fasta(path, start, [&](std::string_view letters) {
      contigs.back().length += std::ssize(letters);
      size += std::ssize(letters);
      buffer += letters;
      if (buffer.size() < (1U << 18)) return;
      file_.write(buffer);
      buffer.clear();
    });
    file_.write(buffer);
    contigs_ = at_line(path, 0, [&] { return Contigs(std::move(contigs), assembly); });
  }

  const Contigs& contigs() const override { return contigs_; }

 private:
  void read(const Region& region, char* out) const override {
    file_.read_at(offsets_[region.contig] + region.begin, {out, out + region.size()});
  }

  File file_;
  Contigs contigs_;
  std::vector<Position> offsets_;
};

/// Reads through the .fai itself, since htslib's reader goes a character at a time and trusts a
/// stale index.
class IndexedFasta final : public Reference {
 public:
  IndexedFasta(std::string path, const std::string& assembly) : path_(std::move(path)) {
    std::vector<Contig> contigs;
    TextFile index(path_ + ".fai");
    for (std::string_view line; index.next(line);) {
      const Fields fields = split(line, '\t');
      if (fields.size() < 5) index.fail("not a FASTA index; make it again with samtools faidx");
      const auto number = [&](int i) { return parse_integer(fields[i]).value_or(-1); };
      contigs.push_back({std::string(fields[0]), number(1)});
      const Layout layout{number(2), number(3), number(4)};
      if (number(1) < 0 || layout.offset < 1 ||
          layout.line_bases < std::min<Position>(number(1), 1) ||
          layout.line_bytes < layout.line_bases) {
        stale();
      }
      layouts_.push_back(layout);
    }
    if (contigs.empty()) fail_at(path_, 0, "the FASTA file has no sequence");
    contigs_ = at_line(path_, 0, [&] { return Contigs(std::move(contigs), assembly); });
    check_end();
  }

  const Contigs& contigs() const override { return contigs_; }

 private:
  struct Layout {
    Position offset;
    Position line_bases;
    Position line_bytes;

    Position offset_of(Position base) const {
      return offset + base / line_bases * line_bytes + base % line_bases;
    }
  };

  [[noreturn]] void stale() const {
    throw InputError(fmt::format(
        "{}: is truncated or damaged, or its index is out of date; run samtools faidx on it again",
        path_));
  }

  /// Up to `size` bytes of the uncompressed file.
  std::string bytes(Position offset, Position size) const {
    OwnedBgzf& file = files_.local();
    if (!file) {
      file = open_bgzf(open_stream(path_), path_);
      if (file->is_compressed && bgzf_index_load(file.get(), path_.c_str(), ".gzi") != 0) stale();
      if (file->is_compressed) bgzf_set_cache_size(file.get(), 1 << 19);
    }
    std::string text(size, '\0');
    if (bgzf_useek(file.get(), offset, SEEK_SET) != 0) stale();
    const ssize_t read = bgzf_read(file.get(), text.data(), text.size());
    if (read < 0) stale();
    text.resize(read);
    return text;
  }

  /// The file must stop where the index says that its last contig does.
  void check_end() const {
    const auto last = std::ranges::max_element(layouts_, {}, &Layout::offset);
    const Position length = contigs_[last - layouts_.begin()].length;
    if (length == 0) return;
    const std::string tail = bytes(last->offset_of(length - 1), 256);
    if (tail.empty() || !is_sequence(tail.substr(0, 1)) || !trim(tail.substr(1)).empty()) stale();
  }

  void read(const Region& region, char* out) const override {
    const Layout& layout = layouts_[region.contig];
    const Position first = layout.offset_of(region.begin);
    const Position size = layout.offset_of(region.end - 1) + 1 - first;
    const std::string text = bytes(first, size);
    if (std::ssize(text) != size) stale();
    Position column = region.begin % layout.line_bases;
    for (Position from = 0, done = 0; done < region.size(); column = 0) {
      const Position count = std::min(layout.line_bases - column, region.size() - done);
      std::copy_n(text.data() + from, count, out + done);
      done += count;
      from += layout.line_bytes - column;
      if (done < region.size() && text[from - 1] != '\n') stale();
    }
    if (!is_sequence({out, out + region.size()})) stale();
  }

  std::string path_;
  Contigs contigs_;
  std::vector<Layout> layouts_;
  mutable tbb::enumerable_thread_specific<OwnedBgzf> files_;
};

bool is_indexed(const std::string& path) {
  if (!fs::is_regular_file(path) || !fs::exists(path + ".fai")) return false;
  const OwnedBgzf file = open_bgzf(open_stream(path), path);
  return !file->is_compressed || (!file->is_gzip && fs::exists(path + ".gzi"));
}

}  // namespace

std::shared_ptr<const Reference> open_fasta(const std::string& path, const std::string& assembly) {
  if (is_indexed(path)) return std::make_shared<IndexedFasta>(path, assembly);
  return std::make_shared<UnpackedFasta>(path, assembly);
}

}  // namespace cisdex
