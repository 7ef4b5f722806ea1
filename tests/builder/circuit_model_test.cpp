#include "builder/models/circuit/circuit_model.hpp"

#include <algorithm>
#include <cmath>

#include "builder/motifs/thresholds.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/model_contract.hpp"
#include "tests/support/workspace.hpp"

namespace cisdex::circuit {
namespace {

using test::Workspace;

/// A capital letter is the only base of its column, and an N allows any.
Motif motif_of(const std::string& name, std::string_view letters) {
  Motif motif{name + ".1", name, {}};
  for (const char letter : letters) {
    std::array<double, 4> counts{};
    if (letter != 'N') counts.at(base_of(letter)) = 1;
    motif.columns.push_back(smoothed(counts));
  }
  return motif;
}

const float kMismatch = std::log(101.0F);

// In kLetters, the A at 14 is part of LOST, under the N of KEPT, and the one mismatch of GAINED.
const std::string kLetters = "CCCCCCCCCCGATTACAGGTCCCCCTTTGCGAACCCCCCCCCC";
enum : std::uint32_t { kLost, kGained, kKept, kNearby, kBare };

/// Its log-odds are relu(LOST + 2 GAINED + 2 KEPT + NEARBY + BARE - 1) + 2 GAINED.
CircuitModel worked_model(Position flank = 0) {
  Vocabulary vocabulary{{motif_of("LOST", "GATTACA"), motif_of("GAINED", "TTGCAGGT"),
                         motif_of("KEPT", "ATTNCAGG"), motif_of("NEARBY", "TTTGCGAA")},
                        {},
                        {"BARE"},
                        flank};
  vocabulary.thresholds = thresholds_at(vocabulary.motifs, 1e-9);
  Network network({5, 2, 1});
  const std::array<float, 6> first = {1, 2, 2, 1, 1, -1};
  for (std::size_t from = 0; from < first.size(); ++from) network.weight(0, from, 0) = first[from];
  network.weight(0, kGained, 1) = 2;
  network.weight(1, 0, 0) = network.weight(1, 1, 0) = 1;
  return {Binder(vocabulary), Ensemble(std::array{network})};
}

Stretch worked_stretch() {
  const std::string padding(2000, 'N');
  return Stretch::of_letters(padding + kLetters + padding, -2000);
}

const Variant kSnv{0, 14, "A", "G"};

TEST_CASE("A worked example of the REF and ALT vectors") {
  // REF is {LOST, KEPT}: relu(1 + 2 - 1) = 2. ALT is {GAINED, KEPT}: relu(2 + 2 - 1) + 2 = 5.
  const VariantScore score = worked_model().score(worked_stretch(), kSnv);
  CHECK(score.value == 3);
  REQUIRE(score.motifs.size() == 2);
  CHECK(score.motifs[0].motif == kLost);
  CHECK(score.motifs[0].change == Approx(-kMismatch).margin(0.01));
  CHECK(score.motifs[1].motif == kGained);
  CHECK(score.motifs[1].change == Approx(kMismatch).margin(0.01));
  CHECK(worked_model().score(worked_stretch(), {0, 3, "C", "A"}).value == 0);
}

TEST_CASE("Footprints within the flank are in both vectors") {
  // G>C at 10 breaks LOST alone, and REF is {LOST}: relu(0) = 0 against relu(-1) = 0. KEPT begins
  // one base away, and with it that is 2 against 1.
  const Variant variant = GENERATE(Variant{0, 10, "G", "C"}, Variant{0, 9, "CG", "C"});
  CHECK(worked_model(0).score(worked_stretch(), variant).value == 0);
  CHECK(worked_model(0).score(worked_stretch(), variant).motifs.size() == 1);
  CHECK(worked_model(1).score(worked_stretch(), variant).value == -1);
}

TEST_CASE("Indels break and make sites") {
  const CircuitModel model = worked_model();
  const VariantScore deletion = model.score(worked_stretch(), {0, 27, "TGC", "T"});
  REQUIRE(deletion.motifs.size() == 1);
  CHECK(deletion.motifs[0].motif == kNearby);
  CHECK(deletion.motifs[0].change < -3);
  const VariantScore insertion = model.score(worked_stretch(), {0, 4, "C", "CACCTGCAA"});
  REQUIRE(insertion.motifs.size() == 1);
  CHECK(insertion.motifs[0].motif == kGained);
  CHECK(insertion.value == 3);
}

TEST_CASE("Only matches wholly inside open regions are footprints") {
  const CircuitModel model = worked_model();
  Stretch stretch = worked_stretch();
  const Variant deletion{0, 13, "TA", "T"};
  stretch.open = {{0, 5}, {10, 20}};
  CHECK(model.score(stretch, kSnv).value == 3);
  CHECK(model.score(stretch, deletion).value == -2);
  stretch.open = {{10, 17}};
  CHECK(model.score(stretch, kSnv).motifs.size() == 1);
  CHECK(model.score(stretch, deletion).motifs.size() == 1);
  stretch.open.emplace();
  CHECK(model.score(stretch, kSnv).motifs.empty());
  CHECK(model.score(stretch, deletion).motifs.empty());
}

TEST_CASE("Given footprints replace matches") {
  const CircuitModel model = worked_model();
  Stretch stretch = worked_stretch();
  const auto changes = [&](const Variant& variant) {
    std::vector<std::pair<std::uint32_t, long>> rounded;
    for (const MotifChange motif : model.score(stretch, variant).motifs) {
      rounded.emplace_back(motif.motif, std::lround(motif.change));
    }
    return rounded;
  };
  using Changes = decltype(changes(kSnv));

  SECTION("by any of a motif's names, and of any width") {
    stretch.footprints = {GENERATE(Footprint{10, 17, "LOST.1", '+'}, Footprint{5, 22, "lost"},
                                   Footprint{12, 16, "x_LOST.1"})};
    CHECK(changes(kSnv) == Changes{{kLost, -5}});
    CHECK(changes({0, 13, "TA", "T"}).size() == 1);
    CHECK(changes({0, 27, "T", "A"}).empty());
  }
  SECTION("with their own log-odds where they have them") {
    stretch.footprints = {{10, 17, "LOST", '+'},
                          {10, 17, "LOST", '+', 14, base_of('A'), base_of('G'), -9, -1},
                          {11, 19, "BARE", '-', 14, base_of('T'), base_of('A'), -2, 2}};
    CHECK(changes(kSnv) == Changes{{kLost, 8}});
    CHECK(changes({0, 14, "A", "T"}) == Changes{{kLost, -5}, {kBare, -4}});
  }
}

TEST_CASE("Scores in a context do not depend on the range") {
  const CircuitModel model = worked_model(GENERATE(0, 6));
  Stretch stretch = worked_stretch();
  if (GENERATE(true, false)) {
    stretch.open = {{9, 21}, {24, 36}};
  } else {
    stretch.footprints = {{8, 19, "LOST"}, {11, 19, "KEPT", '+'}, {25, 33, "NEARBY"}};
  }
  SnvScores all;
  model.score_snvs(stretch, {0, std::ssize(kLetters)}, all);
  CHECK(std::ranges::min(all.values) < 0);
  for (std::size_t slot = 0; slot < all.values.size(); ++slot) {
    const char ref = kLetters[slot / kAlts];
    const char alt = letter_of(alt_of_rank(base_of(ref), static_cast<int>(slot % kAlts)));
    REQUIRE(model.score(stretch, {0, static_cast<Position>(slot / kAlts), {ref}, {alt}}).value ==
            all.values[slot]);
  }
}

const std::string kTrain =
    "cisdex train circuit -r $EXAMPLE/reference.fa.gz --peaks $EXAMPLE/peaks.bed.gz --replicates "
    "2 ";
const std::string kMotifs = "--motifs <(head -300 $EXAMPLE/motifs.jaspar) ";

TEST_CASE("A trained circuit keeps the contract, at any thread count") {
  const Workspace workspace;
  const std::string train =
      kTrain + kMotifs + GENERATE("", "--flank 10 --hidden 0,0 --match-p 1e-3");
  workspace.output(train + " -o a.model && " + train +
                   " --threads 1 -o b.model && cmp a.model b.model");
  const TrainedModel trained = TrainedModel::read(workspace.path("a.model"));
  CHECK(std::stod(trained.parameters.at("test_auroc")) > 0.55);
  test::check_model_contract(trained);
}

TEST_CASE("Training circuit refuses a leaked label and bad options") {
  const Workspace workspace;
  const auto error = [&](const std::string& options) {
    return workspace.run(kTrain + options + " -o a.model").err;
  };
  CHECK_THAT(error(kMotifs + "--open $EXAMPLE/peaks.bed.gz"), mentions("leak the label"));
  CHECK_THAT(error(kMotifs + "--hidden 5,x"), mentions("--hidden takes"));
  CHECK_THAT(error(kMotifs + "--tissues liver"), mentions("--footprints"));
  CHECK_THAT(error(""), mentions("needs motifs"));
}

}  // namespace
}  // namespace cisdex::circuit
