#include "builder/models/kmer_table/kmer_table.hpp"

#include <algorithm>

#include "builder/util/random.hpp"
#include "tests/builder/kmer_support.hpp"
#include "tests/support/catch.hpp"

namespace cisdex::test {
namespace {

std::vector<float> random_weights(int k) {
  Random random(k);
  std::vector<float> weights(kmer_count(k));
  for (float& weight : weights) weight = static_cast<float>(random.uniform() - 0.5);
  return weights;
}

/// The summed weight of the k-mers that cover `at`, by way of strings.
double weight_at(const std::string& letters, const std::vector<float>& conservation, Position at,
                 int k, const std::vector<float>& weights) {
  double sum = 0;
  for (Position start = at - k + 1; start <= at; ++start) {
    const std::string word = letters.substr(start, k);
    if (word.find('N') != std::string::npos) continue;
    double mean = 0;
    for (int i = 0; i < k; ++i) mean += static_cast<double>(conservation[start + i]) / k;
    sum += mean * weights[kmer_of(std::min(word, reverse_complement(word)))];
  }
  return sum;
}

}  // namespace

TEST_CASE("the scan equals rescoring both alleles, across its blocks and beside N") {
  const int k = GENERATE(1, 4, 5, 6, 7, 10);
  const bool conserved = GENERATE(false, true);
  CAPTURE(k, conserved);
  const std::vector<float> weights = random_weights(k);
  const KmerTable table(k, weights, conserved);
  std::string letters = random_letters(1200, 5);
  letters[500] = letters[1030] = letters[1033] = 'N';
  Stretch stretch = Stretch::of_letters(letters);
  Random random(9);
  stretch.conservation.emplace(letters.size(), 1);
  for (float& value : *stretch.conservation) {
    if (conserved) value = static_cast<float>(random.below(1001)) / kConservationSteps;
  }

  const Interval range{k, 1200 - k};
  std::vector<float> scores;
  table.score_snvs(stretch, range, scores);
  double worst = 0;
  int unequal = 0;
  for (Position at = range.begin; at < range.end; ++at) {
    const char ref = letters[at];
    const double before = weight_at(letters, *stretch.conservation, at, k, weights);
    for (int rank = 0; rank < kAlts; ++rank) {
      const float score = scores[kAlts * (at - range.begin) + rank];
      if (ref != 'N') letters[at] = letter_of(alt_of_rank(base_of(ref), rank));
      const double after = weight_at(letters, *stretch.conservation, at, k, weights);
      worst = std::max(worst, std::abs(after - before - score));
      if (ref != 'N' && table.score(stretch, {0, at, {ref}, {letters[at]}}) != score) ++unequal;
    }
    letters[at] = ref;
  }
  CHECK(worst < 1e-6);
  CHECK(unequal == 0);
}

TEST_CASE("the other strand gives the very same scores") {
  const KmerTable table(6, random_weights(6));
  const std::string letters = random_letters(3000, 1);
  std::vector<float> forward;
  std::vector<float> backward;
  table.score_snvs(Stretch::of_letters(letters), {5, 2995}, forward);
  table.score_snvs(Stretch::of_letters(reverse_complement(letters)), {5, 2995}, backward);
  std::ranges::reverse(backward);
  CHECK(forward == backward);
}

TEST_CASE("a deletion's k-mers are listed and sum to its score") {
  const KmerTable table(4, random_weights(4));
  const Stretch stretch = Stretch::of_letters("GGGGGACGTCATTTT" + std::string(1100, 'N'));
  const Variant deletion{0, 6, "CGT", "C"};
  std::string listed;
  double sum = 0;
  for (const Contribution& part : table.kmers(stretch, deletion)) {
    listed += (part.gained ? "+" : "-") + part.label;
    sum += part.change;
  }
  CHECK(listed == "-GACG-ACGT-CGTC-GTCA-TCAT+GACC+ACCA+CCAT");
  CHECK(sum == Approx(table.score(stretch, deletion)));
}

TEST_CASE("a saved table holds one strand, and is checked when loaded") {
  std::string bytes;
  ByteWriter out(bytes);
  KmerTable(6, random_weights(6)).save(out);
  CHECK(bytes.size() == 2 + 2080 * sizeof(float));
  const auto load = [](const std::string& saved) {
    ByteReader in(saved);
    return KmerTable::load(in);
  };
  CHECK(load(bytes).weight(kmer_of("TTTTTT")) == Approx(random_weights(6)[0]));
  CHECK_THROWS_AS(load(bytes.substr(0, 100)), CorruptError);
  CHECK_THROWS_AS(load("\x20" + bytes.substr(1)), CorruptError);
  CHECK_THROWS_AS(load(bytes.replace(2, 4, "\xff\xff\xff\xff")), CorruptError);
}

}  // namespace cisdex::test
