#include "builder/io/tally.hpp"

#include <fmt/format.h>

#include <numeric>

#include "cisdex/error.hpp"
#include "schema/text.hpp"

namespace cisdex {

Tally& Tally::operator+=(const Tally& other) {
  for (std::size_t i = 0; i < counts_.size(); ++i) counts_[i] += other.counts_[i];
  return *this;
}

std::uint64_t Tally::total() const {
  return std::accumulate(counts_.begin(), counts_.end(), std::uint64_t{0});
}

std::string Tally::summary(std::string_view success) const {
  std::string text =
      fmt::format("{}: {} {}", counted(total(), "allele"), (*this)[Status::kOk], success);
  for (std::size_t i = 1; i < counts_.size(); ++i) {
    if (counts_[i] > 0) text += fmt::format(", {} {}", counts_[i], name_of(static_cast<Status>(i)));
  }
  return text;
}

void AssemblyCheck::add(const Tally& part) {
  tally_ += part;
  if (settled()) finish();
}

const Tally& AssemblyCheck::finish() const {
  constexpr std::uint64_t kEnoughToTell = 10;
  const std::uint64_t wrong = tally_[Status::kWrongRef];
  const std::uint64_t right = tally_[Status::kOk];
  if (wrong < kEnoughToTell || wrong <= right) return tally_;
  throw InputError(fmt::format(
      "{}: REF disagrees with the reference at {} of {} alleles; the file is probably from another "
      "assembly than {}",
      path_, wrong, wrong + right,
      contigs_.assembly().empty() ? "the reference" : contigs_.assembly()));
}

}  // namespace cisdex
