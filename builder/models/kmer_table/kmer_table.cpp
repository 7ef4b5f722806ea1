#include "builder/models/kmer_table/kmer_table.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <optional>

#include "builder/genome/haplotypes.hpp"
#include "builder/models/kmer_table/snv_scan.hpp"

namespace cisdex {
namespace {

constexpr int kWeightBits = 26;
static_assert((std::int64_t{2} * KmerTable::kMaxK << kWeightBits) <= INT32_MAX);

template <typename Visit>
void for_each_canonical(int k, Visit visit) {
  for (Kmer kmer = 0; kmer < kmer_count(k); ++kmer) {
    if (kmer == canonical(kmer, k)) visit(kmer);
  }
}

}  // namespace

struct KmerTable::LazyScan {
  std::once_flag built;
  std::optional<SnvScan> scan;
};

KmerTable::KmerTable(int k, std::span<const float> weights, bool conserved)
    : k_(k), conserved_(conserved), units_(kmer_count(k)), scan_(std::make_shared<LazyScan>()) {
  float largest = 0;
  for_each_canonical(k, [&](Kmer kmer) { largest = std::max(largest, std::abs(weights[kmer])); });
  if (largest > 0) unit_ = std::ldexp(1.0, std::ilogb(largest) + 1 - kWeightBits);
  for_each_canonical(k, [&](Kmer kmer) {
    units_[kmer] = units_[reverse_complement(kmer, k)] =
        static_cast<std::int32_t>(std::lrint(weights[kmer] / unit_));
  });
}

KmerTable KmerTable::load(ByteReader& in) {
  const int k = in.fixed<std::uint8_t>();
  const int conserved = in.fixed<std::uint8_t>();
  ByteReader::require(k >= 1 && k <= kMaxK && conserved <= 1);
  std::vector<float> weights(kmer_count(k));
  for_each_canonical(k, [&](Kmer kmer) {
    weights[kmer] = in.fixed<float>();
    ByteReader::require(std::isfinite(weights[kmer]));
  });
  return {k, weights, conserved == 1};
}

void KmerTable::save(ByteWriter& out) const {
  out.fixed<std::uint8_t>(k_);
  out.fixed<std::uint8_t>(conserved_ ? 1 : 0);
  for_each_canonical(k_, [&](Kmer kmer) { out.fixed(weight(kmer)); });
}

template <typename Visit>
void KmerTable::weigh(std::span<const Base> bases, const float* conservation, Visit visit) const {
  for_each_kmer(bases, k_, [&](std::size_t offset, Kmer kmer) {
    const double times = conserved_ ? conservation_steps(conservation + offset, k_) : 1;
    visit(kmer, times * units_[kmer]);
  });
}

template <typename Visit>
void KmerTable::weigh(const Stretch& stretch, const Variant& variant, Visit visit) const {
  conservation_of(stretch, conserved_);
  const Haplotypes both = haplotypes(stretch, variant, flank());
  weigh(both.ref.bases, both.ref.conservation.data(),
        [&](Kmer kmer, double amount) { visit(kmer, -amount, false); });
  weigh(both.alt.bases, both.alt.conservation.data(),
        [&](Kmer kmer, double amount) { visit(kmer, amount, true); });
}

void KmerTable::score_snvs(const Stretch& stretch, Interval range,
                           std::vector<float>& scores) const {
  const float* conservation = conservation_of(stretch, conserved_);
  if (conserved_) conservation += range.begin - stretch.region.begin;
  std::call_once(scan_->built, [&] { scan_->scan.emplace(k_, units_); });
  scores.resize(kAlts * (range.end - range.begin));
  scan_->scan->run(stretch.at(range.begin), conservation, scale(), scores);
}

float KmerTable::score(const Stretch& stretch, const Variant& variant) const {
  double sum = 0;
  weigh(stretch, variant, [&](Kmer, double amount, bool) { sum += amount; });
  return static_cast<float>(sum * scale());
}

std::vector<Contribution> KmerTable::kmers(const Stretch& stretch, const Variant& variant) const {
  std::vector<Contribution> parts;
  weigh(stretch, variant, [&](Kmer kmer, double amount, bool gained) {
    parts.push_back({kmer_letters(kmer, k_), gained, static_cast<float>(amount * scale())});
  });
  return parts;
}

float KmerTable::mean_weight(const Stretch& window) const {
  double sum = 0;
  double count = 0;
  weigh(window.bases, conservation_of(window, conserved_), [&](Kmer, double amount) {
    sum += amount;
    ++count;
  });
  return static_cast<float>(sum * scale() / std::max(count, 1.0));
}

}  // namespace cisdex
