#include <hwy/targets.h>
#include <tbb/global_control.h>

#include <bit>
#include <cmath>
#include <map>

#include "builder/models/deltasvm/gapped_kmers.hpp"
#include "builder/models/deltasvm/svm.hpp"
#include "builder/models/deltasvm/weight_table.hpp"
#include "tests/builder/kmer_support.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/model_contract.hpp"

namespace cisdex::test {
namespace {

using Counts = std::map<std::string, double>;

/// Adds `amount` for each gapped k-mer without N, spelt with dots for gaps.
void add_features(Counts& counts, const std::string& letters, int length, int informative,
                  double amount) {
  for (std::size_t at = 0; at + length <= letters.size(); ++at) {
    for (unsigned shape = 0; shape < 1U << length; ++shape) {
      if (std::popcount(shape) != informative) continue;
      std::string word = letters.substr(at, length);
      for (int i = 0; i < length; ++i) word[i] = ((shape >> i) & 1) != 0 ? word[i] : '.';
      if (word.find('N') == std::string::npos) counts[word] += amount;
    }
  }
}

Counts both_strands(const std::string& letters, int length, int informative, double scale) {
  Counts counts;
  add_features(counts, letters, length, informative, scale / std::sqrt(2));
  add_features(counts, reverse_complement(letters), length, informative, scale / std::sqrt(2));
  return counts;
}

double dot(const Counts& few, Counts& many) {
  double sum = 0;
  for (const auto& [word, count] : few) sum += count * many[word];
  return sum;
}

double naive_norm(const std::string& letters, int length, int informative) {
  const std::string padding(length, 'N');
  Counts counts = both_strands(padding + letters + padding, length, informative, 1);
  return std::sqrt(dot(counts, counts));
}

/// The same problem by dual coordinate descent on features that are spelt out.
Counts naive_svm(const Windows& windows, const SvmOptions& options) {
  std::vector<Counts> rows;
  for (const Window& window : windows) {
    std::string letters;
    for (const Base base : window.stretch.bases) letters += letter_of(base);
    const double sign = window.open ? 1 : -1;
    rows.push_back(both_strands(letters, options.length, options.informative,
                                sign / naive_norm(letters, options.length, options.informative)));
    rows.back()["bias"] = sign;
  }
  Counts weights;
  std::vector<double> duals(rows.size());
  const double ridge = 1 / (2 * options.cost);
  for (int pass = 0; pass < 400; ++pass) {
    for (std::size_t turn = 0; turn < rows.size(); ++turn) {
      const std::size_t i = turn * 7 % rows.size();
      const double slope = dot(rows[i], weights) - 1 + ridge * duals[i];
      const double step = std::max(-duals[i], -slope / (dot(rows[i], rows[i]) + ridge));
      duals[i] += step;
      for (const auto& [word, count] : rows[i]) weights[word] += step * count;
    }
  }
  return weights;
}

}  // namespace

TEST_CASE("a sequence's norm is that of its spelt-out features, on every instruction set") {
  const std::string letters = random_letters(40, 1) + "N" + "CACACACACACACATGTGTGTG";
  const double expected = naive_norm(letters, 10, 6);
  const GappedKmers features(10, 6);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    CHECK(features.norm(Stretch::of_letters(letters).bases) == Approx(expected).epsilon(1e-9));
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("the SVM finds the weights that a plain dual solver does") {
  const SvmOptions options{5, GENERATE(3, 5), 2};
  const Windows windows = planted_windows(20, 24);
  Reporter silent;
  const KmerTable table = train_svm(windows, options, silent);
  Counts expected = naive_svm(windows, options);
  const double alone = std::sqrt(options.informative == 3 ? 10 : 1);
  for (Kmer kmer = 0; kmer < kmer_count(5); kmer += 7) {
    const Counts word = both_strands(kmer_letters(kmer, 5), 5, options.informative, 1 / alone);
    REQUIRE(table.weight(kmer) == Approx(dot(word, expected)).margin(0.01));
  }
}

TEST_CASE("deltasvm learns a planted motif, alike on any number of threads") {
  const Windows windows = planted_windows(400, 60);
  const Parameters options = {{"length", "8"}, {"informative", "5"}};
  const TrainedModel trained = train_on("deltasvm", windows, options);
  check_model_contract(trained, kPlanted);
  const Stretch site =
      Stretch::of_letters(random_letters(20, 1) + kPlanted + random_letters(20, 2));
  const float lost = trained.model->score(site, {0, 23, "A", "C"}).value;
  const Base outside = *site.at(10);
  const Variant neutral{0, 10, {letter_of(outside)}, {letter_of(complement(outside))}};
  CHECK(lost < -3 * std::abs(trained.model->score(site, neutral).value));

  const tbb::global_control one(tbb::global_control::max_allowed_parallelism, 1);
  CHECK(train_on("deltasvm", windows, options).encode() == trained.encode());
}

TEST_CASE("a weight table may list either strand, and must be whole") {
  const Workspace workspace;
  const auto read = [&](const std::string& text) {
    return read_weight_table(workspace.write("weights.txt", text));
  };
  const std::string rest = "AG\t3\nAT\t4\nCA\t5\nCC\t6\nCG\t7\nGA\t8\nGC\t9\nTA\t10\n";
  const KmerTable table = read("kmer\tweight\r\ntt\t-1.5\r\nAC\t2\nGT\t2\n" + rest);
  CHECK(table.weight(kmer_of("AA")) == -1.5);
  CHECK(table.weight(kmer_of("TG")) == 5);
  CHECK_THROWS_WITH(read("AA\t1\n" + rest), mentions("no weight for AC"));
  CHECK_THROWS_WITH(read("AA\t1\nTT\t2\n"), mentions("weights.txt:2: "));
  CHECK_THROWS_WITH(read("AA\t1\nACG\t2\n"), mentions("follows k-mers of 2"));
  CHECK_THROWS_WITH(read("AN\t1\n"), mentions("is not a k-mer"));
  CHECK_THROWS_WITH(read("AA\tNA\n"), mentions("not a usable weight"));
  CHECK_THROWS_WITH(read(""), mentions("no k-mer weights"));
}

}  // namespace cisdex::test
