#include "builder/models/deltasvm/weight_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "builder/io/fields.hpp"
#include "builder/io/text_file.hpp"

namespace cisdex {
namespace {

constexpr double kMaxWeight = 1e20;

bool is_kmer(std::string_view text) {
  return !text.empty() && std::ranges::count(text, kN, base_of) == 0;
}

/// The rows read so far.
class WeightRows {
 public:
  void add(std::string_view line) {
    if (is_blank(line) || trim(line).starts_with('#')) return;
    if (weights_.empty()) separator_ = guess_separator(line);
    split_fields(line, separator_, fields_);
    std::erase(fields_, "");
    if (weights_.empty() && std::ranges::none_of(fields_, is_kmer) &&
        !parse_number(fields_.back())) {
      return;  // a title or the column names
    }
    if (fields_.size() != 2) throw InputError("expected a k-mer and its weight");
    const auto weight = number_cell(fields_[1], "the weight", separator_);
    if (!weight || std::abs(*weight) > kMaxWeight) {
      throw InputError(fmt::format("{} is not a usable weight", quote(fields_[1])));
    }
    set(fields_[0], static_cast<float>(*weight));
  }

  KmerTable table() const {
    if (weights_.empty()) throw InputError("has no k-mer weights");
    for (Kmer kmer = 0; kmer < weights_.size(); ++kmer) {
      if (std::isnan(weights_[canonical(kmer, k_)])) {
        throw InputError(
            fmt::format("has no weight for {}; is the table cut short?", kmer_letters(kmer, k_)));
      }
    }
    return {k_, weights_};
  }

 private:
  void set(std::string_view letters, float weight) {
    if (!is_kmer(letters) || letters.size() > KmerTable::kMaxK) {
      throw InputError(fmt::format("{} is not a k-mer of up to {} of A, C, G and T", quote(letters),
                                   KmerTable::kMaxK));
    }
    if (weights_.empty()) {
      k_ = static_cast<int>(letters.size());
      weights_.assign(kmer_count(k_), NAN);
    }
    if (std::ssize(letters) != k_) {
      throw InputError(fmt::format("{} follows k-mers of {} bases", quote(letters), k_));
    }
    Kmer kmer = 0;
    for (const char letter : letters) kmer = kmer * 4 + base_of(letter);
    float& kept = weights_[canonical(kmer, k_)];
    if (!std::isnan(kept) && kept != weight) {
      throw InputError(fmt::format("{} or its reverse complement already has the weight {}",
                                   quote(letters), kept));
    }
    kept = weight;
  }

  int k_ = 0;
  char separator_ = '\t';
  Fields fields_;
  std::vector<float> weights_;
};

}  // namespace

KmerTable read_weight_table(const std::string& path) {
  TextFile file(path);
  WeightRows rows;
  for (Lines lines; file.next(lines);) {
    lines.for_each(file.path(), [&](std::string_view line) { rows.add(line); });
  }
  return at_line(file.path(), 0, [&] { return rows.table(); });
}

}  // namespace cisdex
