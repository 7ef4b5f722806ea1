#pragma once

#include <memory>
#include <string>
#include <vector>

#include "builder/genome/genome.hpp"
#include "builder/models/model.hpp"
#include "schema/codebook.hpp"
#include "schema/keys.hpp"

namespace cisdex {

/// One track's stored form of one chunk of the genome. Reused from chunk to chunk.
struct ScoredChunk {
  std::vector<std::string> scores;  ///< A ScoreBlock per block of the chunk.
  std::vector<std::string> motifs;  ///< Likewise.
  /// How many SNVs had each code, from -max_code on. Scoring adds to these.
  std::vector<std::uint64_t> counts;
};

/// What there is to score in one chunk, which starts at a block's edge.
struct Chunk {
  Region region;
  Stretch stretch;              ///< Covers the region, the flanks and the variants' surroundings.
  std::vector<Region> ranges;   ///< Where the SNVs are wanted.
  std::vector<Variant> others;  ///< Normalised indels and MNVs, sorted.
};

/// Turns a model's scores into stored blocks. Threads may share it.
class ChunkScorer {
 public:
  ChunkScorer(std::shared_ptr<const Model> model, Decimal step)
      : model_(std::move(model)), quantizer_(step) {}

  const Model& model() const { return *model_; }
  const Codebook& codebook() const { return quantizer_.codebook(); }

  void score(const Chunk& chunk, ScoredChunk& out) const;

 private:
  std::shared_ptr<const Model> model_;
  Quantizer quantizer_;
};

}  // namespace cisdex
