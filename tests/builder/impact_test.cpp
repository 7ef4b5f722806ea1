#include "builder/models/impact/impact.hpp"

#include <hwy/targets.h>
#include <tbb/global_control.h>

#include <cmath>

#include "builder/models/impact/gradient.hpp"
#include "builder/models/impact/impact_model.hpp"
#include "builder/models/trained_model.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/model_contract.hpp"
#include "tests/support/workspace.hpp"

namespace cisdex::test {
namespace {

using impact::Factor;

constexpr const char* kOpener = "TGACTCATGC";
/// The opener as the motif file has it: wrong about the fifth base.
constexpr const char* kPublished = "TGACACATGC";
constexpr const char* kCloser = "CCACCTGTTA";

Motif motif_of(const std::string& name, const std::string& consensus) {
  Motif motif{"id_" + name, name, {}};
  for (const char letter : consensus) {
    motif.columns.push_back({0.04F, 0.04F, 0.04F, 0.04F});
    motif.columns.back()[base_of(letter)] = 0.88F;
  }
  return motif;
}

/// Simulated: open windows have the opener; closed ones have the closer.
TrainedModel train_planted() {
  Reporter silent;
  Training training;
  training.reporter = &silent;
  training.parameters = {{"factors", "20"}, {"passes", "40"}};
  for (int i = 0; i < 30; ++i) {
    training.motifs.push_back(motif_of("decoy" + std::to_string(i), random_letters(5 + i, 50 + i)));
  }
  training.motifs.push_back(motif_of("opener", kPublished));
  training.motifs.push_back(motif_of("closer", kCloser));
  training.windows = [](int) {
    Windows windows;
    for (int i = 0; i < 800; ++i) {
      std::string letters = random_letters(100 + i % 7, 1000 + i);
      const std::string site = i < 400 ? kOpener : kCloser;
      if (i % 3 != 0) letters.replace(30 + i % 31, 10, i % 2 ? site : reverse_complement(site));
      windows.push_back({Stretch::of_letters(letters), i < 400});
    }
    return windows;
  };
  return TrainedModel::train(impact_kind(), training);
}

const TrainedModel& planted() {
  static const TrainedModel trained = train_planted();
  return trained;
}

const impact::ImpactModel& model() {
  return dynamic_cast<const impact::ImpactModel&>(*planted().model);
}

/// The opener is at 100 and the closer at 210.
std::string with_sites() {
  return random_letters(100, 1) + kOpener + random_letters(100, 2) + kCloser +
         random_letters(30, 3) + "N" + random_letters(1200, 4);
}

double naive_logit(const std::string& letters) {
  double logit = 0;
  for (const Factor& factor : model().window_model().factors) {
    double sum = 0;
    for (const std::string& strand : {letters, reverse_complement(letters)}) {
      for (std::size_t site = 0; site + 20 <= strand.size(); ++site) {
        double odds = std::exp(-factor.threshold);
        for (std::size_t i = 0; i < 20; ++i) {
          odds *= strand[site + i] == 'N' ? 0 : factor.matrix[i][base_of(strand[site + i])];
        }
        sum += odds;
      }
    }
    logit += factor.weight * std::log1p(sum);
  }
  return logit;
}

/// docs/impact.md, for the replacement of `size` letters by `alt`.
double naive_score(const std::string& letters, std::size_t at, std::size_t size,
                   const std::string& alt, float kmers) {
  const impact::Calibration& scale = model().calibration();
  const std::string around = letters.substr(at - 35, 70 + size);
  const double before = naive_logit(around);
  const double after = naive_logit(std::string(around).replace(35, size, alt));
  const double gate = 1 / (1 + std::exp(scale.midpoint - std::max(before, after)));
  const double effect = (after - before + scale.kmer_weight * kmers) * gate / scale.unit;
  return std::copysign(std::log1p(std::abs(effect)), effect);
}

}  // namespace

TEST_CASE("impact keeps the contract of a model") {
  check_model_contract(planted(), std::string(kOpener) + "ACGTA" + kCloser);
}

TEST_CASE("impact equals its definition, computed naively") {
  const std::string letters = with_sites();
  const Stretch stretch = Stretch::of_letters(letters);
  SnvScores scores;
  model().score_snvs(stretch, {90, 270}, scores);
  for (Position at = 90; at < 270; at += 3) {
    const int rank = static_cast<int>(at / 3 % kAlts);
    const Variant snv{0, at, {letters[at]}, {letter_of(alt_of_rank(base_of(letters[at]), rank))}};
    const double expected =
        naive_score(letters, at, 1, snv.alt, model().table().score(stretch, snv));
    CHECK(scores.values[kAlts * (at - 90) + rank] == Approx(expected).margin(1e-3));
  }
  const Variant deletion{0, 101, "GAC", "G"};
  CHECK(model().score(stretch, deletion).value ==
        Approx(naive_score(letters, 102, 2, "", model().table().score(stretch, deletion)))
            .margin(1e-3));
}

TEST_CASE("impact finds planted motifs, and moves their matrices towards the data") {
  const Stretch stretch = Stretch::of_letters(with_sites());
  const VariantScore broken = model().score(stretch, {0, 102, "A", "C"});
  CHECK(broken.value < -1);
  REQUIRE(broken.motifs.size() == 1);
  CHECK(model().traits().motifs[broken.motifs[0].motif].factor == "opener");
  CHECK(broken.motifs[0].change < 0);
  // The fifth base is the tenth column of 20. T starts level with C and G there.
  const auto& column = model().window_model().factors[broken.motifs[0].motif].matrix[9];
  CHECK(column[base_of('T')] > 1.2 * std::max(column[base_of('C')], column[base_of('G')]));
  CHECK(model().score(stretch, {0, 213, "C", "A"}).value > 0);

  float kmers = 0;
  for (const Contribution& part : model().kmers(stretch, {0, 102, "A", "C"})) kmers += part.change;
  CHECK(kmers < 0);
  CHECK(kmers > model().score(stretch, {0, 102, "A", "C"}).value);

  SnvScores scores;
  model().score_snvs(stretch, {300, 1400}, scores);
  CHECK(scores.motifs.size() < scores.values.size() / 30);
  const auto window = [](const std::string& site) {
    return Stretch::of_letters(random_letters(45, 5) + site + random_letters(45, 6));
  };
  CHECK(model().classify(window(kOpener)) > model().classify(window("")));
  CHECK(model().classify(window(kCloser)) < model().classify(window("")));
}

TEST_CASE("impact's gradient matches finite differences") {
  impact::WindowModel start = model().window_model();
  start.composition = {};
  const std::vector<Base> bases = Stretch::of_letters(with_sites().substr(70, 200)).bases;
  odds::Sites sites;
  impact::lay_out_window(bases, sites);
  impact::Gradient gradient(2);
  gradient.add(start, impact::MotifBank(start.factors), bases, false, 1);

  const auto slope = [&](std::size_t index, const auto& nudge) {
    constexpr float kStep = 0.02F;
    const auto loss = [&](float step) {
      std::vector<Factor> factors = start.factors;
      nudge(factors[index], step);
      const impact::MotifBank bank(factors);
      return std::log1p(std::exp(double{bank.logit(bank.occupancies(sites))}));
    };
    return Approx((loss(kStep) - loss(-kStep)) / (2 * kStep)).margin(5e-5).epsilon(0.01);
  };
  for (const std::size_t i : {0, 1, 19}) {
    CHECK(gradient.by_weight(i) == slope(i, [](Factor& f, float step) { f.weight += step; }));
    CHECK(gradient.by_threshold(i) == slope(i, [](Factor& f, float step) { f.threshold += step; }));
    for (std::size_t cell = 0; cell < 80; ++cell) {
      const auto raise = [&](Factor& factor, float step) {
        for (auto& column : factor.matrix) {
          for (float& ratio : column) ratio = std::log(ratio);
        }
        factor.matrix[cell / 4][cell % 4] += step;
        factor.matrix = impact::matrix_of_logs(factor.matrix);
      };
      CHECK(gradient.by_logs(i, start.factors[i].matrix)[cell / 4][cell % 4] == slope(i, raise));
    }
  }
}

TEST_CASE("impact is multiplied by a weight from the peaks nearby") {
  Stretch stretch = Stretch::of_letters(with_sites());
  const Variant snv{0, 102, "A", "C"};
  const float plain = model().score(stretch, snv).value;
  const auto weight = [&](const std::vector<Peak>& peaks) {
    stretch.peaks = peaks;
    SnvScores scores;
    model().score_snvs(stretch, {50, 150}, scores);
    CHECK(scores.values[kAlts * Position{52}] == model().score(stretch, snv).value);
    return Approx(model().score(stretch, snv).value / plain);
  };
  CHECK(weight({}) == 0.3);
  CHECK(weight({{50, 200, 102, 1}}) == 1.8);
  CHECK(weight({{100, 250, 177, 0.5}}) == 0.8);
  CHECK(weight({{100, 250, 177, 0.5}, {101, 104, 102, 0.1F}}) == 0.3 + 0.6 / 1.25);
  CHECK(weight({{0, 2000, 602, 0.5}}) == 0.8);
  CHECK(weight({{1103, 1200, 1150, 1}}) == 0.3);
}

TEST_CASE("impact is the same at any thread count and vector length") {
  const std::string expected = planted().encode();
  const tbb::global_control one(tbb::global_control::max_allowed_parallelism, 1);
  const Stretch stretch = Stretch::of_letters(with_sites());
  SnvScores best;
  model().score_snvs(stretch, {50, 400}, best);
  CHECK((train_planted().encode() == expected));
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    SnvScores scores;
    model().score_snvs(stretch, {50, 400}, scores);
    CHECK(scores.values == best.values);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("impact trains from FASTA sets, and refuses windows shorter than a motif") {
  const Workspace space;
  space.write("open.fa", ">a\n" + with_sites().substr(50, 100) + "\n>b\nACGT\n");
  space.write("closed.fa", ">a\n" + random_letters(20, 9) + "\n>b\n" + std::string(50, 'N') + "\n");
  space.write("short.fa", ">a\nACGTACGT\n");
  const std::string train = "cisdex train impact --motifs $EXAMPLE/motifs.jaspar --factors 3 ";
  space.output(train + "--positives open.fa --negatives closed.fa -o a.model");
  CHECK(TrainedModel::read(space.path("a.model")).model->traits().motifs.size() == 3);
  const Result result = space.run(train + "--positives open.fa --negatives short.fa -o b.model");
  CHECK(result.status == 1);
  CHECK(result.err.find("at least 20 bases") != std::string::npos);
}

}  // namespace cisdex::test
