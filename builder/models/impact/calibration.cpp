#include "builder/models/impact/calibration.hpp"

#include <tbb/parallel_for.h>

#include <functional>

#include "builder/models/impact/window_model.hpp"

namespace cisdex::impact {
namespace {

constexpr std::size_t kWindows = 2000;
/// The SNVs of this many positions in the middle of each window are measured.
constexpr Position kPositions = 16;
/// The k-mer part's spread as a share of the factors', for variants and whole windows alike.
constexpr double kKmerShare = 0.3;
constexpr double kNotableShare = 0.011;
constexpr float kMinUnit = 1e-3F;

/// What the model says of the windows of one class.
struct Sample {
  std::vector<Evidence> snvs;
  std::vector<Evidence> windows;  ///< With the whole window's logit and mean k-mer weight.
};

std::vector<Evidence> middle_snvs(const MotifBank& bank, const KmerTable& table,
                                  const std::vector<Base>& bases) {
  constexpr auto kMargin = static_cast<Position>(odds::kFlank);
  Stretch padded;
  padded.region = {0, -kMargin, std::ssize(bases) + kMargin};
  padded.bases.assign(padded.region.size(), kN);
  std::ranges::copy(bases, padded.bases.begin() + kMargin);
  const Position first = (std::ssize(bases) - kPositions) / 2;
  std::vector<odds::Lanes> rows;
  bank.snv_occupancies(padded.at(first), kPositions, rows);
  std::array<float, kPositions * odds::kAlleles> logits{};
  bank.logits(rows, logits.data());

  std::vector<Evidence> snvs;
  for (Position i = 0; i < kPositions; ++i) {
    const Base ref = bases[first + i];
    const float* alleles = &logits[i * odds::kAlleles];
    for (int rank = 0; rank < kAlts && ref != kN; ++rank) {
      const Variant snv{0, first + i, {letter_of(ref)}, {letter_of(alt_of_rank(ref, rank))}};
      snvs.push_back({alleles[0], alleles[1 + rank], table.score(padded, snv)});
    }
  }
  return snvs;
}

Sample sample_of(const MotifBank& bank, const KmerTable& table,
                 const std::vector<const Window*>& windows) {
  std::vector<std::vector<Evidence>> snvs(windows.size());
  Sample sample{{}, std::vector<Evidence>(windows.size())};
  tbb::parallel_for(std::size_t{0}, windows.size(), [&](std::size_t i) {
    const Stretch& stretch = windows[i]->stretch;
    snvs[i] = middle_snvs(bank, table, stretch.bases);
    odds::Sites sites;
    lay_out_window(stretch.bases, sites);
    sample.windows[i] = {bank.logit(bank.occupancies(sites)), 0, table.mean_weight(stretch)};
  });
  for (const auto& some : snvs) sample.snvs.insert(sample.snvs.end(), some.begin(), some.end());
  return sample;
}

template <typename Value>
double mean(const std::vector<Evidence>& all, Value value) {
  double sum = 0;
  for (const Evidence& evidence : all) sum += std::invoke(value, evidence);
  return all.empty() ? 0 : sum / static_cast<double>(all.size());
}

/// The standard deviation.
template <typename Value>
double spread(const std::vector<Evidence>& all, Value value) {
  const double centre = mean(all, value);
  return std::sqrt(mean(
      all, [&](const Evidence& one) { return std::pow(std::invoke(value, one) - centre, 2); }));
}

/// The weight that gives the k-mer part its share of the spread of `value`.
template <typename Value>
float kmer_weight_for(const std::vector<Evidence>& all, Value value) {
  const double kmers = spread(all, &Evidence::kmers);
  return kmers > 0 ? static_cast<float>(kKmerShare * spread(all, value) / kmers) : 0;
}

}  // namespace

Calibration Calibration::measure(const MotifBank& bank, const KmerTable& table,
                                 const Examples& examples) {
  const Examples some = examples.thinned(kWindows);
  const Sample open = sample_of(bank, table, some.open);
  const Sample closed = sample_of(bank, table, some.closed);

  Calibration result;
  result.kmer_weight =
      kmer_weight_for(open.snvs, [](const Evidence& snv) { return snv.alt - snv.ref; });
  result.window_weight = kmer_weight_for(open.windows, &Evidence::ref);
  result.midpoint =
      static_cast<float>(mean(open.snvs, &Evidence::ref) + mean(closed.snvs, &Evidence::ref)) / 2;
  const double unit = spread(closed.snvs, [&](const Evidence& snv) { return result.effect(snv); });
  result.unit = std::max(static_cast<float>(unit), kMinUnit);

  std::vector<float> sizes = {0};
  for (const Evidence& snv : closed.snvs) sizes.push_back(std::abs(result.effect(snv)));
  std::ranges::sort(sizes, std::greater());
  result.notable =
      sizes[static_cast<std::size_t>(kNotableShare * static_cast<double>(sizes.size()))];
  return result;
}

Calibration Calibration::load(ByteReader& in) {
  constexpr float kLargest = 1e15F;
  return {read_between(in, 0, kLargest), read_between(in, 0, kLargest),
          read_between(in, -kLargest, kLargest), read_between(in, kMinUnit, kLargest),
          read_between(in, 0, kLargest)};
}

void Calibration::save(ByteWriter& out) const {
  for (const float value : {kmer_weight, window_weight, midpoint, unit, notable}) out.fixed(value);
}

}  // namespace cisdex::impact
