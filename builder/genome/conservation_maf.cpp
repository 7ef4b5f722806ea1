#include "builder/genome/conservation_maf.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "schema/bases.hpp"

namespace cisdex {
namespace {

std::string_view first_word(std::string_view line) {
  line = trim(line);
  return line.substr(0, line.find_first_of(" \t"));
}

bool is_remark(std::string_view word) {
  return word.empty() || word.starts_with('#') || word == "track" || word == "browser";
}

/// An `s` line: one species' part of a block.
struct Row {
  std::string_view source;  ///< Such as "hg19.chr20".
  Position start = 0;       ///< On its strand.
  Position size = 0;
  bool reversed = false;
  Position source_size = 0;
  std::string_view text;

  static Row parse(const Fields& fields) {
    if (fields.size() != 7 || (fields[4] != "+" && fields[4] != "-")) {
      throw InputError("an s line needs a source, start, size, strand, source size and text");
    }
    return {fields[1],
            integer_cell(fields[2], "the start"),
            integer_cell(fields[3], "the size"),
            fields[4] == "-",
            integer_cell(fields[5], "the source size"),
            fields[6]};
  }

  std::string_view species() const { return source.substr(0, source.find('.')); }
};

class MafReader {
 public:
  MafReader(const Contigs& contigs, const TakeShares& take) : contigs_(contigs), take_(take) {}

  void add(std::string_view line) {
    const std::string_view word = first_word(line);
    if (word == "a") {
      end_block();
    } else if (word == "s") {
      split_fields(line, ' ', fields_);
      const Row row = Row::parse(fields_);
      species_.empty() ? start_block(row) : compare(row);
    } else if (word != "i" && word != "e" && word != "q" && !is_remark(word)) {
      throw InputError(fmt::format("{} does not start a line of MAF", quote(word)));
    }
  }

  void end_block() {
    if (contig_) {
      const auto others = static_cast<double>(std::max<std::size_t>(species_.size() - 1, 1));
      shares_.clear();
      for (std::size_t column = 0; column < text_.size(); ++column) {
        if (text_[column] != '-') shares_.push_back(matches_[column] / others);
      }
      if (reversed_) std::ranges::reverse(shares_);
      take_(*contig_, begin_, shares_);
      ++counts.rows;
    }
    contig_.reset();
    species_.clear();
  }

  BedCounts counts;

 private:
  void start_block(const Row& row) {
    species_.emplace_back(row.species());
    text_ = row.text;
    matches_.assign(text_.size(), 0);
    if (std::ssize(text_) - std::ranges::count(text_, '-') != row.size || row.start < 0 ||
        row.start > row.source_size - row.size) {
      throw InputError("the row's start and size do not fit its text and its source");
    }
    std::string_view name = row.source;
    if (!contigs_.find(name)) name.remove_prefix(name.find('.') + 1);
    contigs_.check_length(name, row.source_size);
    contig_ = contigs_.find(name);
    if (!contig_ && counts.absent_contig++ == 0) counts.absent_name = row.source;
    if (reference_.empty()) reference_ = name == row.source ? "" : row.species();
    if (!reference_.empty() && row.species() != reference_) {
      throw InputError(
          fmt::format("the block starts with {}, but earlier ones with the reference, {}",
                      quote(row.species()), quote(reference_)));
    }
    reversed_ = row.reversed;
    begin_ = reversed_ ? row.source_size - row.start - row.size : row.start;
  }

  void compare(const Row& row) {
    if (row.text.size() != text_.size()) {
      throw InputError(fmt::format("the row has {} columns, but the block's first has {}",
                                   row.text.size(), text_.size()));
    }
    if (std::ranges::find(species_, row.species()) != species_.end()) return;
    species_.emplace_back(row.species());
    for (std::size_t column = 0; column < text_.size(); ++column) {
      const Base base = base_of(text_[column]);
      matches_[column] += base != kN && base == base_of(row.text[column]) ? 1 : 0;
    }
  }

  const Contigs& contigs_;
  const TakeShares& take_;
  Fields fields_;
  std::string reference_;  ///< Its species, once a block has named one.
  std::optional<ContigId> contig_;
  Position begin_ = 0;
  bool reversed_ = false;
  std::string text_;
  std::vector<std::string> species_;
  std::vector<int> matches_;
  std::vector<double> shares_;
};

}  // namespace

bool is_maf(TextFile& file) {
  for (std::string_view line; file.next(line);) {
    if (is_remark(first_word(line))) continue;
    file.put_back();
    // A bedGraph's contig may be called "a" too, but a position follows it.
    return first_word(line) == "a" && !parse_integer(first_word(trim(line).substr(1)));
  }
  return false;
}

BedCounts read_maf(TextFile& file, const Contigs& contigs, const TakeShares& take) {
  MafReader reader(contigs, take);
  for (Lines lines; file.next(lines);) {
    lines.for_each(file.path(), [&](std::string_view line) { reader.add(line); });
  }
  reader.end_block();
  return reader.counts;
}

}  // namespace cisdex
