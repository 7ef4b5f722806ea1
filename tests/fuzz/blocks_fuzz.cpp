// Fuzzes the decoders of what a store holds, as if damage had got past every checksum.

#include <array>
#include <cmath>

#include "builder/genome/stored_genome.hpp"
#include "schema/blocks/base_block.hpp"
#include "schema/blocks/id_block.hpp"
#include "schema/blocks/known_block.hpp"
#include "schema/blocks/motif_block.hpp"
#include "schema/blocks/score_block.hpp"
#include "schema/catalog.hpp"
#include "schema/codebook.hpp"
#include "schema/distribution.hpp"
#include "tests/fuzz/harness.hpp"

namespace cisdex::fuzz {
namespace {

void expect_printable(Decimal number) { expect(std::ssize(number.text()) <= Decimal::kMaxText); }

void bases(std::string_view bytes) {
  const BaseBlock block(bytes);
  for (Position at = 0; at < kBlockSize; at += 7) expect(block[at] <= kN);
}

void scores(std::string_view bytes) {
  const ScoreBlock block(bytes);
  for (const ScoreBlock::Other& other : block.others()) expect_printable(other.score);
  std::array<std::int32_t, 96> codes{};
  const std::size_t first = bytes.size() % 2 == 0 ? 0 : kBlockSlots - codes.size();
  block.codes(first, codes);
  for (std::size_t i = 0; i < codes.size(); i += 5) {
    const Decimal score = block.snv(first + i).value_or(Decimal{});
    expect(static_cast<std::int32_t>(score.digits) == codes[i]);
    expect_printable(score);
  }
}

void known(std::string_view bytes) {
  const KnownBlock block(bytes, {0, kBlockSize, 2 * kBlockSize});
  expect(block.lower_bound(kBlockSize + 100) <= block.size());
  for (std::size_t i = 0; i < block.size(); ++i) {
    const Known entry = block[i];
    expect(entry.variant.position / kBlockSize == 1);
    entry.rs_ids();
    if (entry.frequency) expect_printable(*entry.frequency);
    if (entry.status == Status::kOk && entry.variant.is_snv()) {
      expect(slot_of(entry.variant) < kBlockSlots);
    }
  }
}

void motifs(std::string_view bytes) {
  for (const SlotMotif& motif : decode_motifs(bytes, 10)) expect(motif.change.motif < 10);
}

void motif_names(std::string_view bytes) { decode_motif_names(bytes); }

void ids(std::string_view bytes) {
  IdBlock::find(bytes, bytes.size() % 4, [](std::uint64_t) {});
}

void distribution(std::string_view bytes) {
  const Distribution all = Distribution::decode(bytes);
  expect(std::isfinite(all.deviation()));
  for (const bool by_magnitude : {false, true}) {
    const float percent = Percentiles(all, by_magnitude).of(0.5F);
    expect(percent >= 0 && percent <= 100);
  }
}

void codebook(std::string_view bytes) {
  ByteReader in(bytes);
  const Codebook book({in.fixed<std::int8_t>(), in.fixed<std::int8_t>()});
  expect_printable(book.decimal(in.signed_varint()));
  while (!in.empty()) expect(std::abs(book.encode(in.fixed<float>())) <= book.max_code());
}

void context(std::string_view bytes) {
  Stretch stretch = Stretch::of_letters("ACGTACGT", kContextSize + 2);
  decode_context(bytes, {0, kContextSize, 2 * kContextSize}, stretch);
  for (const Peak& peak : stretch.peaks.value_or(std::vector<Peak>())) {
    expect(peak.begin <= peak.summit && peak.summit <= peak.end);
  }
  for (const Footprint& site : stretch.footprints.value_or(std::vector<Footprint>())) {
    expect(site.begin <= site.end && site.ref <= kN && site.alt <= kN);
  }
}

constexpr Target kTargets[] = {bases, scores,       known,    motifs, motif_names,
                               ids,   distribution, codebook, context};

}  // namespace
}  // namespace cisdex::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return cisdex::fuzz::dispatch(data, size, cisdex::fuzz::kTargets);
}
