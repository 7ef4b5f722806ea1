#include <cmath>
#include <limits>

#include "builder/util/random.hpp"
#include "schema/blocks/base_block.hpp"
#include "schema/blocks/known_block.hpp"
#include "schema/blocks/motif_block.hpp"
#include "schema/blocks/score_block.hpp"
#include "schema/codebook.hpp"
#include "schema/distribution.hpp"
#include "schema/text.hpp"
#include "tests/support/catch.hpp"

namespace cisdex {
namespace {

TEST_CASE("Packed integers of every width read back") {
  Random random(1);
  for (int width = 0; width <= 64; ++width) {
    std::vector<std::int64_t> values(random.below(100));
    const std::uint64_t base = random.next();
    for (auto& value : values) {
      value = static_cast<std::int64_t>(base + (width == 0 ? 0 : random.next() >> (64 - width)));
    }
    std::string bytes;
    ByteWriter out(bytes);
    write_packed<std::int64_t>(out, values);
    ByteReader in(bytes);
    const Packed packed(in, values.size());
    REQUIRE(in.empty());
    for (std::size_t i = 0; i < values.size(); ++i) REQUIRE(packed[i] == values[i]);
  }
}

TEST_CASE("Decimals keep their digits, and have the value that strtod gives") {
  for (const char* text : {"0", "0.000", "-0.120", "12.50", "1200", "0.00198807", "1.5e-10",
                           "-2e30", "123456789012345678", "0.000000001"}) {
    CHECK(Decimal::parse(text).value().text() == text);
    CHECK(Decimal::parse(text).value().value() == std::strtod(text, nullptr));
  }
  for (const char* text : {"", ".", "-", "1e", "1e999", "1.2.3", "nan", "1234567890123456789"}) {
    CHECK_FALSE(Decimal::parse(text));
  }
  Random random(2);
  for (int i = 0; i < 5000; ++i) {
    const double value = random.normal() * std::pow(10, 20 * random.normal());
    REQUIRE(std::stod(Decimal::of(value).text()) == value);
    REQUIRE(Decimal::of(value).value() == value);
  }
}

TEST_CASE("Whole numbers are read as people write them, and rounded ones are refused") {
  for (const char* text : {"1000000", "1,000,000", "1e+06", "1000000.0", " 1000000 "}) {
    CHECK(parse_integer(text) == 1000000);
  }
  CHECK(parse_integer("1.2e+07") == 12000000);
  for (const char* text : {"1.23E+07", "1,00", "1.5", "1.000", "", "x"})
    CHECK_FALSE(parse_integer(text));
}

TEST_CASE("A printed code is within 1% of its score or 0.5% of the deviation, and never clipped") {
  Random random(3);
  for (int trial = 0; trial < 40; ++trial) {
    const double deviation = std::pow(10, 3 * random.normal());
    const Quantizer quantizer(Codebook::step_for(deviation));
    std::vector<float> scores(1000);
    for (float& score : scores) {
      score = static_cast<float>(deviation * random.normal() * std::exp(3 * random.normal()));
    }
    std::vector<std::int32_t> codes(scores.size());
    quantizer.encode(scores, codes.data());
    for (std::size_t i = 0; i < scores.size(); ++i) {
      REQUIRE(codes[i] == quantizer.codebook().encode(scores[i]));
      const Decimal printed = quantizer.codebook().decimal(codes[i]);
      REQUIRE(std::abs(printed.digits) < 1000);
      REQUIRE(std::abs(std::stod(printed.text()) - scores[i]) <=
              std::max(0.01 * std::abs(scores[i]), 0.00500001 * deviation));
    }
  }
  CHECK_THROWS_AS(Codebook({1, -3}).encode(std::numeric_limits<float>::quiet_NaN()), Error);
}

TEST_CASE("Score blocks of any density read back") {
  Random random(4);
  const std::vector<ScoreBlock::Other> others = {{5, "AC", "A", {-7, 0}},
                                                 {1023, "T", "TG", {9, -2}}};
  for (const double density : {0.0, 0.001, 0.3, 0.95, 1.0}) {
    std::vector<std::int32_t> codes(kBlockSlots);
    std::vector<std::optional<Decimal>> values(kBlockSlots);
    ScoreBlock::Values slots;
    for (std::size_t slot = 0; slot < kBlockSlots; ++slot) {
      if (random.uniform() >= density) continue;
      codes[slot] = static_cast<std::int32_t>(200 * random.normal());
      const Decimal value{codes[slot] * 1'000'003LL, -static_cast<int>(random.below(9))};
      values[slot] = value;
      slots.set(slot, value);
    }
    const std::string model_bytes = ScoreBlock::encode(codes, others);
    const std::string imported_bytes = ScoreBlock::encode(slots, others);
    const ScoreBlock model(model_bytes);
    const ScoreBlock imported(imported_bytes);
    ScoreBlock::Values again;
    imported.values(again);
    CHECK(ScoreBlock::encode(again, others) == imported_bytes);
    std::vector<std::int32_t> some(1500);
    model.codes(700, some);
    CHECK(std::equal(some.begin(), some.end(), codes.begin() + 700));
    for (std::size_t slot = 0; slot < kBlockSlots; ++slot) {
      REQUIRE(model.snv(slot).value_or(Decimal{}).digits == codes[slot]);
      REQUIRE(imported.snv(slot) == values[slot]);
    }
    CHECK(imported.others().at(1).alt == "TG");
    CHECK(imported.others().at(1).score == Decimal{9, -2});
  }
  CHECK(ScoreBlock::encode(std::vector<std::int32_t>(kBlockSlots), {}).empty());
}

TEST_CASE("Base blocks of any length read back") {
  Random random(5);
  for (int trial = 0; trial < 100; ++trial) {
    std::vector<Base> bases(trial < 10 ? kBlockSize : random.below(kBlockSize));
    for (Base& base : bases) base = random.below(trial % 2 == 0 ? 4 : 5);
    const std::string bytes = BaseBlock::encode(bases);
    std::vector<Base> read(kBlockSize);
    for (std::size_t i = 0; i < read.size(); ++i) read[i] = BaseBlock(bytes)[i];
    bases.resize(kBlockSize, kN);
    REQUIRE(read == bases);
  }
}

TEST_CASE("Motif changes read back to a tenth") {
  Random random(6);
  std::vector<SlotMotif> motifs;
  for (std::uint32_t slot = 0; slot < 3100; slot += random.below(random.below(2) == 0 ? 3 : 200)) {
    motifs.push_back(
        {slot,
         {static_cast<std::uint32_t>(random.below(579)), static_cast<float>(5 * random.normal())}});
  }
  const auto read = decode_motifs(encode_motifs(motifs), 579);
  REQUIRE(read.size() == motifs.size());
  for (std::size_t i = 0; i < read.size(); ++i) {
    CHECK(read[i].slot == motifs[i].slot);
    CHECK(read[i].change.motif == motifs[i].change.motif);
    CHECK(read[i].change.change == Approx(motifs[i].change.change).margin(0.1));
  }
  CHECK_THROWS_AS(decode_motifs(encode_motifs(motifs), 10), CorruptError);
}

TEST_CASE("Known variants read back") {
  const std::vector<Known> known = {
      {{3, 2048, "A", "G"}, Status::kOk, "rs12148352434", Decimal{198807, -8}, ""},
      {{3, 2048, "AT", "A"}, Status::kOk, "rs1;esv2", std::nullopt, "\t0.5"},
      {{3, 3071, "C", "<DEL>"}, Status::kSymbolic, "", Decimal{}, "x"}};
  const std::string bytes = KnownBlock::encode(known);
  const KnownBlock block(bytes, {3, 2048, 3072});
  REQUIRE(block.size() == known.size());
  for (std::size_t i = 0; i < known.size(); ++i) CHECK(block[i] == known[i]);
  CHECK(block.lower_bound(2049) == 2);
}

TEST_CASE("Percentiles count the scores below") {
  Distribution scores;
  for (const float score : {-3.0F, 0.0F, 1.0F, 2.0F}) {
    scores.add(score < 0 ? lowest_of_bin(score) : score, 25);
    scores.include(score);
  }
  scores = Distribution::decode(scores.encode());
  CHECK(scores.min() == -3);
  CHECK(scores.deviation() == Approx(std::sqrt(3.5)).epsilon(1e-3));
  CHECK(Percentiles(scores, true).of(-3) == 75);
  CHECK(Percentiles(scores, false).of(-3) == 0);
  CHECK(Percentiles(scores, false).of(1.0001F) == 50);
  CHECK(Percentiles(scores, false).of(1.5) == 75);
  CHECK(Percentiles(scores, true).of(1.5) == 50);
  CHECK(Percentiles(scores, true).of(9) == 100);
}

}  // namespace
}  // namespace cisdex
