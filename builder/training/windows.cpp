#include "builder/training/windows.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <numeric>

#include "builder/io/fasta.hpp"
#include "builder/util/random.hpp"
#include "cisdex/error.hpp"
#include "schema/regions.hpp"
#include "schema/text.hpp"

namespace cisdex {
namespace {

constexpr int kGcBins = 51;
constexpr int kRepeatBins = 6;
constexpr int kNoBin = -1;
constexpr Position kTilesPerRun = 1024;
/// Negatives are picked among about this many tiles at most, which bounds time and memory.
constexpr std::size_t kEnoughTiles = 3'000'000;

struct Place {
  ContigId contig = 0;
  int bin = kNoBin;
  Position begin = 0;
  float strength = 0;
};

/// Its class of GC and repeat content, or kNoBin if it has an unknown base.
int bin_of(std::string_view letters) {
  std::size_t gc = 0;
  std::size_t at = 0;
  std::size_t masked = 0;
  for (const char letter : letters) {
    const char small = static_cast<char>(letter | 0x20);
    gc += static_cast<unsigned>(small == 'c') | static_cast<unsigned>(small == 'g');
    at += static_cast<unsigned>(small == 'a') | static_cast<unsigned>(small == 't');
    masked += static_cast<unsigned>(small == letter);
  }
  const std::size_t size = letters.size();
  if (gc + at < size) return kNoBin;
  return static_cast<int>(gc * (kGcBins - 1) / size * kRepeatBins +
                          masked * (kRepeatBins - 1) / size);
}

class Sampler {
 public:
  Sampler(const Genome& genome, const SiteIndex<Peak>& peaks, const WindowOptions& options)
      : genome_(genome), peaks_(peaks), options_(options) {
    for (ContigId contig = 0; contig < genome.contigs().size(); ++contig) {
      if (std::ranges::count(options.held_out, contig) == 0) contigs_.push_back(contig);
    }
  }

  /// Every peak's window, with kNoBin for those that cannot be used.
  std::vector<Place> positives() const {
    std::vector<Place> places;
    for (const ContigId contig : contigs_) {
      for (const Peak& peak : peaks_.on(contig)) {
        places.push_back({contig, kNoBin, peak.summit - options_.size / 2, peak.strength});
      }
    }
    tbb::parallel_for(std::size_t{0}, places.size(), [&](std::size_t i) {
      places[i].bin = bin_of(genome_.reference->letters(region_of(places[i])));
    });
    return places;
  }

  std::vector<Place> negatives(const std::vector<Place>& positives) const {
    std::array<std::vector<Place>, std::size_t{kGcBins} * kRepeatBins> free;
    for (const auto& run : closed_tiles()) {
      for (const Place& tile : run) free.at(tile.bin).push_back(tile);
    }
    Random random(options_.seed, 1);
    for (auto& tiles : free) random.shuffle(tiles);
    std::vector<Place> order = positives;
    random.shuffle(order);

    std::vector<Place> chosen;
    for (int round = 0; round < options_.negatives_per_positive; ++round) {
      for (const Place& positive : order) {
        const auto distance = [&](const std::vector<Place>& tiles) {
          if (tiles.empty()) return 1 << 30;
          const int bin = tiles.back().bin;
          return 2 * std::abs(bin / kRepeatBins - positive.bin / kRepeatBins) +
                 std::abs(bin % kRepeatBins - positive.bin % kRepeatBins);
        };
        auto* nearest = &free.at(positive.bin);
        if (nearest->empty()) nearest = &*std::ranges::min_element(free, {}, distance);
        if (nearest->empty()) break;
        chosen.push_back(nearest->back());
        chosen.back().strength = positive.strength;
        nearest->pop_back();
      }
    }
    std::ranges::sort(chosen, {}, [&](const Place& place) { return region_of(place); });
    return chosen;
  }

  Region region_of(const Place& place) const {
    return {place.contig, place.begin, place.begin + options_.size};
  }

 private:
  /// Tiles are read in long runs, because reading them one by one would be slow. Runs are taken in
  /// random order until there are enough, so a genome that is mostly N gives all that it has.
  std::vector<std::vector<Place>> closed_tiles() const {
    constexpr std::size_t kRunsAtOnce = 256;
    std::vector<Region> runs;
    for (const ContigId contig : contigs_) {
      const Region whole{contig, 0, genome_.contigs()[contig].length};
      std::ranges::copy(cut(whole, kTilesPerRun * options_.size), std::back_inserter(runs));
    }
    std::vector<std::size_t> order(runs.size());
    std::iota(order.begin(), order.end(), 0);
    Random(options_.seed).shuffle(order);
    std::vector<std::vector<Place>> tiles(runs.size());
    std::atomic<std::size_t> found = 0;
    for (std::size_t first = 0; first < runs.size() && found < kEnoughTiles; first += kRunsAtOnce) {
      tbb::parallel_for(first, std::min(first + kRunsAtOnce, runs.size()), [&](std::size_t i) {
        tiles[order[i]] = closed_tiles_in(runs[order[i]]);
        found += tiles[order[i]].size();
      });
    }
    return tiles;
  }

  std::vector<Place> closed_tiles_in(const Region& run) const {
    const Position size = options_.size;
    const std::string letters = genome_.reference->letters(run);
    std::vector<Place> tiles;
    for (Position offset = 0; offset + size <= run.size(); offset += size) {
      const Place tile{run.contig, bin_of(std::string_view(letters).substr(offset, size)),
                       run.begin + offset};
      // The margin keeps it clear of the open windows too, which may overhang their peaks.
      if (tile.bin != kNoBin && peaks_.overlapping(widened(region_of(tile), size / 2)).empty()) {
        tiles.push_back(tile);
      }
    }
    return tiles;
  }

  const Genome& genome_;
  const SiteIndex<Peak>& peaks_;
  const WindowOptions& options_;
  std::vector<ContigId> contigs_;
};

}  // namespace

Windows sample_windows(const Genome& genome, const SiteIndex<Peak>& peaks,
                       const WindowOptions& options, Reporter& reporter) {
  const Sampler sampler(genome, peaks, options);
  std::vector<Place> places = sampler.positives();
  const std::size_t skipped = std::erase_if(places, [](const Place& p) { return p.bin == kNoBin; });
  const std::size_t open = places.size();
  if (open == 0) {
    throw InputError(fmt::format(
        "no usable peak: {} lie in N or at a contig's end, and any others are held out", skipped));
  }
  const std::vector<Place> closed = sampler.negatives(places);
  if (closed.empty()) throw InputError("the peaks leave no closed sequence to train against");
  places.insert(places.end(), closed.begin(), closed.end());
  reporter.note(fmt::format("{} open and {} closed windows; skipped {} in N", open, closed.size(),
                            counted(skipped, "peak")));

  Windows windows(places.size());
  tbb::parallel_for(std::size_t{0}, places.size(), [&](std::size_t i) {
    windows[i] = {genome.fetch(sampler.region_of(places[i])), i < open, places[i].strength};
  });
  return windows;
}

Windows read_windows(const std::string& positives, const std::string& negatives) {
  Windows windows;
  for (const bool open : {true, false}) {
    read_fasta(
        open ? positives : negatives,
        [&](std::string_view) {
          windows.push_back({{}, open});
        },
        [&](std::string_view letters) {
          Stretch& stretch = windows.back().stretch;
          for (const char letter : letters) stretch.bases.push_back(base_of(letter));
          stretch.region.end += std::ssize(letters);
        });
  }
  return windows;
}

}  // namespace cisdex
