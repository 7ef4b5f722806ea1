#include "builder/build/sample.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "schema/keys.hpp"

namespace cisdex {
namespace {

struct Moments {
  double count = 0;
  double sum = 0;
  double squares = 0;
};

Moments moments_of(const Model& model, const Genome& genome, const Region& block) {
  const Stretch stretch = genome.fetch(widened(block, model.traits().flank));
  SnvScores scores;
  model.score_snvs(stretch, {block.begin, block.end}, scores);
  Moments moments;
  const auto unknown = std::count(stretch.at(block.begin), stretch.at(block.end), kN);
  moments.count = static_cast<double>(kAlts * (block.size() - unknown));
  for (const double value : scores.values) {
    moments.sum += value;
    moments.squares += value * value;
  }
  return moments;
}

}  // namespace

std::vector<Region> sample_blocks(const RegionSet& regions, std::size_t count) {
  const Position stride = std::max<Position>(regions.size() / static_cast<Position>(count), 1);
  std::vector<Region> blocks;
  Position skip = 0;
  for (const Region& region : regions.list()) {
    Position begin = region.begin + skip;
    for (; begin < region.end; begin += std::max(stride, blocks.back().size())) {
      blocks.push_back({region.contig, begin, std::min(begin + kBlockSize, region.end)});
    }
    skip = begin - region.end;
  }
  return blocks;
}

double estimate_bases(const Reference& reference, const RegionSet& regions) {
  double sampled = 0;
  double known = 0;
  for (const Region& block : sample_blocks(regions, 100)) {
    const std::string letters = reference.letters(block);
    sampled += static_cast<double>(letters.size());
    known += static_cast<double>(
        std::ranges::count_if(letters, [](char letter) { return base_of(letter) != kN; }));
  }
  return sampled == 0 ? 0 : static_cast<double>(regions.size()) * known / sampled;
}

double estimate_deviation(const Model& model, const Genome& genome, const RegionSet& regions) {
  const std::vector<Region> blocks = sample_blocks(regions, 400);
  std::vector<Moments> parts(blocks.size());
  tbb::parallel_for(std::size_t{0}, blocks.size(),
                    [&](std::size_t i) { parts[i] = moments_of(model, genome, blocks[i]); });
  // A few extreme blocks may be luck, so a sample's top fifth of scoring blocks counts as no
  // more than the next one does.
  std::ranges::sort(parts, std::greater(), &Moments::squares);
  const auto scoring = std::ranges::count_if(parts, [](const Moments& m) { return m.squares > 0; });
  Moments total;
  for (const Moments& part : parts) {
    total.count += part.count;
    total.sum += part.sum;
    total.squares += std::min(part.squares, parts[scoring / 5].squares);
  }
  // With so little to go on the track is nearly empty, and a very fine scale costs nothing.
  constexpr int kEnoughBlocks = 20;
  if (scoring == 0) return 1e-6;
  const double mean = total.sum / total.count;
  const double variance = total.squares / total.count;
  return std::sqrt(std::max(variance - mean * mean, variance / 100)) *
         (scoring < kEnoughBlocks ? 0.05 : 0.85);
}

}  // namespace cisdex
