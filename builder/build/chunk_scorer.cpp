#include "builder/build/chunk_scorer.hpp"

#include <algorithm>

#include "schema/blocks/motif_block.hpp"
#include "schema/blocks/score_block.hpp"

namespace cisdex {
namespace {

/// Adds the codes of `range` to `counts`, which points at that of code 0. N has no SNVs.
void count_codes(const Stretch& stretch, const Region& range, std::span<const std::int32_t> codes,
                 std::uint64_t* counts) {
  // Zeros are counted apart: in a sparse track, each would wait for the increment before it.
  std::uint64_t zeros = codes.size();
  for (const std::int32_t code : codes) {
    if (code == 0) continue;
    ++counts[code];
    --zeros;
  }
  counts[0] += zeros - kAlts * std::count(stretch.at(range.begin), stretch.at(range.end), kN);
}

}  // namespace

void ChunkScorer::score(const Chunk& chunk, ScoredChunk& out) const {
  const std::size_t blocks = round_up(chunk.region.size(), kBlockSize) / kBlockSize;
  thread_local std::vector<std::int32_t> codes;
  thread_local SnvScores snvs;
  codes.assign(blocks * kBlockSlots, 0);
  std::vector<std::vector<SlotMotif>> motifs(blocks);
  out.counts.resize(2 * codebook().max_code() + 1);

  for (const Region& range : chunk.ranges) {
    const std::size_t first = (range.begin - chunk.region.begin) * kAlts;
    model_->score_snvs(chunk.stretch, {range.begin, range.end}, snvs);
    quantizer_.encode(snvs.values, &codes[first]);
    count_codes(chunk.stretch, range, {&codes[first], snvs.values.size()},
                &out.counts[codebook().max_code()]);
    for (const SnvScores::Motif& motif : snvs.motifs) {
      const std::size_t slot = first + motif.slot;
      motifs[slot / kBlockSlots].push_back(
          {static_cast<std::uint32_t>(slot % kBlockSlots), motif.change});
    }
  }

  std::vector<std::vector<ScoreBlock::Other>> others(blocks);
  for (const Variant& variant : chunk.others) {
    const std::size_t block = (variant.position - chunk.region.begin) / kBlockSize;
    const VariantScore score = model_->score(chunk.stretch, variant);
    for (const MotifChange& change : score.motifs) {
      motifs[block].push_back(
          {static_cast<std::uint32_t>(kBlockSlots + others[block].size()), change});
    }
    others[block].push_back({variant.position % kBlockSize, variant.ref, variant.alt,
                             Decimal{codebook().encode(score.value)}});
  }

  out.scores.resize(blocks);
  out.motifs.resize(blocks);
  for (std::size_t block = 0; block < blocks; ++block) {
    const std::span<const std::int32_t> own(&codes[block * kBlockSlots], kBlockSlots);
    out.scores[block] = ScoreBlock::encode(own, others[block]);
    out.motifs[block] = encode_motifs(motifs[block]);
  }
}

}  // namespace cisdex
