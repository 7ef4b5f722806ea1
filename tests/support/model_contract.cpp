#include "tests/support/model_contract.hpp"

#include <algorithm>
#include <cmath>

#include "builder/genome/haplotypes.hpp"
#include "schema/normalize.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace cisdex::test {
namespace {

constexpr Position kPadding = 3000;

Stretch padded(const std::string& letters) {
  const std::string padding(kPadding, 'N');
  return Stretch::of_letters(padding + letters + padding, -kPadding);
}

float score_of(const Model& model, const Stretch& stretch, Variant variant) {
  const Position length = stretch.region.end - kPadding;
  REQUIRE(normalize(variant, length, [&](Position at) { return *stretch.at(at); }) == Status::kOk);
  return model.score(stretch, variant).value;
}

}  // namespace

void check_model_contract(const TrainedModel& trained, const std::string& extra) {
  const std::string letters = random_letters(300, 1) + extra + "N" + random_letters(40, 2) +
                              "NNNNN" + random_letters(150, 3) + "CACACACACAAAAAAAG" +
                              random_letters(60, 4);
  const Position size = std::ssize(letters);
  const Stretch forward = padded(letters);
  const Stretch backward = padded(reverse_complement(letters));
  const Model& model = *trained.model;

  SnvScores all;
  model.score_snvs(forward, {0, size}, all);
  REQUIRE(std::ssize(all.values) == kAlts * size);
  float largest = 0;
  for (const float value : all.values) largest = std::max(largest, std::abs(value));
  REQUIRE(largest > 0);
  const auto near = [&](float value) { return Approx(value).margin(largest * 1e-4); };

  SnvScores part;
  TrainedModel::decode(trained.encode(), "model").model->score_snvs(forward, {37, 211}, part);
  CHECK(std::equal(part.values.begin(), part.values.end(), all.values.begin() + kAlts * 37));

  for (Position at = 0; at < size; ++at) {
    const Base ref = base_of(letters[at]);
    CAPTURE(at);
    for (int rank = 0; rank < kAlts; ++rank) {
      const auto slot = static_cast<std::uint32_t>(kAlts * at + rank);
      if (ref == kN) {
        REQUIRE(all.values[slot] == 0);
        continue;
      }
      const Variant snv{0, at, {letters[at]}, {letter_of(alt_of_rank(ref, rank))}};
      const VariantScore single = model.score(forward, snv);
      REQUIRE(single.value == near(all.values[slot]));
      REQUIRE(std::ssize(single.motifs) ==
              std::ranges::count(all.motifs, slot, &SnvScores::Motif::slot));
      REQUIRE(score_of(model, backward,
                       {0, size - 1 - at, reverse_complement(snv.ref),
                        reverse_complement(snv.alt)}) == near(single.value));
    }
    const std::string three = letters.substr(at, 3);
    if (three.size() < 3 || three.find('N') != std::string::npos) continue;
    for (const std::string& alt : {three.substr(0, 1), three + "CA", std::string("TG")}) {
      CAPTURE(three, alt);
      REQUIRE(score_of(model, backward,
                       {0, size - 3 - at, reverse_complement(three), reverse_complement(alt)}) ==
              near(score_of(model, forward, {0, at, three, alt})));
    }
  }
}

}  // namespace cisdex::test
