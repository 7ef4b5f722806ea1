#include "builder/motifs/read_motifs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "builder/io/text_file.hpp"
#include "schema/bases.hpp"
#include "schema/limits.hpp"

namespace cisdex {
namespace {

using Words = std::vector<std::string_view>;
using Counts = std::array<double, 4>;

Words words_of(std::string_view line, std::string_view separators = " \t") {
  Words words;
  while (!line.empty()) {
    const std::string_view word = line.substr(0, line.find_first_of(separators));
    if (!word.empty()) words.push_back(word);
    line.remove_prefix(std::min(line.size(), word.size() + 1));
  }
  return words;
}

/// The formats open their records with different words, so one loop reads all three.
class MotifReader {
 public:
  explicit MotifReader(const std::string& path) : file_(path) {}

  std::vector<Motif> read() && {
    while (next()) {
      const std::string_view key = words_[0];
      if (key.starts_with('>')) {
        read_jaspar();
      } else if (key == "MOTIF") {
        open_meme();
      } else if (key == "letter-probability") {
        read_meme_matrix();
      } else if (key == "PO" || key == "P0") {
        read_transfac_matrix();
      } else if (words_.size() > 1 && (key == "AC" || key == "ID" || key == "NA")) {
        (key == "AC" ? accession_ : key == "ID" ? id_ : name_) = words_[1];
      } else if (key == "//") {
        close_record();
      }
    }
    close_record();
    if (motifs_.empty())
      fail_at(file_.path(), 0, "has no motif in JASPAR, MEME or TRANSFAC format");
    return std::move(motifs_);
  }

 private:
  /// Moves to the next line that is neither blank nor a comment.
  bool next() {
    while (file_.next(line_)) {
      words_ = words_of(line_);
      if (!words_.empty() && !words_[0].starts_with('#')) return true;
    }
    return false;
  }

  /// Moves to the next line if it starts with a number.
  bool next_row() {
    if (!next()) return false;
    if (parse_number(words_[0])) return true;
    file_.put_back();
    return false;
  }

  double count_of(std::string_view word) const {
    const double count = parse_number(word).value_or(-1);
    if (count < 0 || count > 1e15) {
      file_.fail(fmt::format("{} is not a count or a frequency", quote(word)));
    }
    return count;
  }

  void open_record(const Words& names) {
    close_record();
    if (names.empty()) file_.fail("a motif needs a name");
    id_ = names[0];
    if (names.size() > 1) name_ = names[1];
  }

  void read_jaspar() {
    open_record(words_of(trim(line_).substr(1)));
    std::array<bool, 4> seen{};
    for (Base row = 0; row < 4; ++row) {
      if (!next() || words_[0].starts_with('>')) file_.fail("a JASPAR motif needs four rows");
      Words cells = words_of(line_, " \t[]|:");
      const bool labelled = !cells.empty() && base_of(cells[0][0]) != kN && cells[0].size() == 1;
      const Base base = labelled ? base_of(cells[0][0]) : row;
      if (labelled) cells.erase(cells.begin());
      if (std::exchange(seen[base], true)) file_.fail("a base has two rows");
      if (row == 0) counts_.resize(cells.size());
      if (cells.empty() || cells.size() != counts_.size()) {
        file_.fail("the four rows of a motif must have one count per column");
      }
      if (line_.find('[') != std::string_view::npos && !trim(line_).ends_with(']')) {
        file_.fail("the row does not end with ']'");
      }
      for (std::size_t i = 0; i < cells.size(); ++i) counts_[i][base] = count_of(cells[i]);
    }
    if (next_row()) file_.fail("a JASPAR motif has four rows, one per base, and this is a fifth");
    close_record();
  }

  void open_meme() {
    open_record({words_.begin() + 1, words_.end()});
    needs_matrix_ = true;
  }

  void read_meme_matrix() {
    const Words settings = words_of(line_, " \t=");
    const auto width = std::find(settings.begin(), settings.end() - 1, "w") + 1;
    const std::int64_t declared = width == settings.end() ? 0 : parse_integer(*width).value_or(0);
    read_rows(0, {0, 1, 2, 3});
    if (declared != 0 && declared != std::ssize(counts_)) {
      file_.fail(
          fmt::format("{} declares {} columns but has {}", quote(id_), declared, counts_.size()));
    }
  }

  void read_transfac_matrix() {
    std::array<Base, 4> order{};
    for (std::size_t i = 0; i < 4; ++i) {
      order[i] = i + 1 < words_.size() ? base_of(words_[i + 1][0]) : kN;
    }
    if (!std::ranges::is_permutation(order, std::array<Base, 4>{0, 1, 2, 3})) {
      file_.fail("a TRANSFAC matrix needs the columns A, C, G and T");
    }
    read_rows(1, order);
    if (!next() || words_[0].size() != 2) file_.fail("the matrix breaks off before its XX or //");
    file_.put_back();
  }

  /// Rows of four numbers after `skipped` words, which may end with a consensus letter.
  void read_rows(std::size_t skipped, const std::array<Base, 4>& order) {
    if (!counts_.empty()) file_.fail("a second matrix follows without a name of its own");
    while (next_row()) {
      if (!parse_number(words_.back()) && words_.size() > skipped + 4) words_.pop_back();
      if (words_.size() != skipped + 4) file_.fail("a row needs four numbers, for A, C, G and T");
      Counts& column = counts_.emplace_back();
      for (std::size_t i = 0; i < 4; ++i) column[order[i]] = count_of(words_[skipped + i]);
    }
    needs_matrix_ = true;
  }

  void close_record() {
    Motif motif{accession_.empty() ? id_ : accession_, name_.empty() ? id_ : name_, {}};
    if (motif.name.empty()) motif.name = motif.id;
    for (const Counts& column : counts_) motif.columns.push_back(smoothed(column));
    if (needs_matrix_ || !counts_.empty()) add(std::move(motif));
    accession_ = id_ = name_ = "";
    counts_.clear();
    needs_matrix_ = false;
  }

  void add(Motif motif) {
    if (motif.id.empty()) file_.fail("a motif needs a name");
    if (motif.columns.empty() || motif.columns.size() > kMaxMotifLength) {
      file_.fail(fmt::format("{} has {} columns; a motif has from 1 to {}", quote(motif.id),
                             motif.columns.size(), kMaxMotifLength));
    }
    const auto [known, is_new] = index_.try_emplace(motif.id, motifs_.size());
    if (is_new) {
      if (motifs_.size() == kMaxMotifs) file_.fail(fmt::format("more than {} motifs", kMaxMotifs));
      motifs_.push_back(std::move(motif));
    } else if (motifs_[known->second].columns != motif.columns) {
      file_.fail(fmt::format("two different motifs are called {}", quote(motif.id)));
    }
  }

  TextFile file_;
  std::string_view line_;
  Words words_;

  // The record being read.
  std::string accession_;
  std::string id_;
  std::string name_;
  std::vector<Counts> counts_;
  bool needs_matrix_ = false;

  std::vector<Motif> motifs_;
  std::unordered_map<std::string, std::size_t> index_;
};

}  // namespace

std::vector<Motif> read_motifs(const std::string& path) { return MotifReader(path).read(); }

}  // namespace cisdex
