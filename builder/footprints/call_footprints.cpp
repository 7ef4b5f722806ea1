#include "builder/footprints/call_footprints.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tbb/parallel_for.h>

#include <atomic>

#include "builder/footprints/centipede.hpp"
#include "builder/footprints/open_sequence.hpp"
#include "builder/motifs/thresholds.hpp"
#include "builder/util/pipeline.hpp"
#include "builder/util/random.hpp"
#include "schema/text.hpp"

namespace cisdex {
namespace {

constexpr Position kPiece = 1 << 18;
/// Cuts this near a match make its profile.
constexpr Position kCutFlank = 100;
// A fit sees a random sample of its motif's matches, which bounds memory; all are then judged.
constexpr std::size_t kMaxSample = 50'000;
constexpr std::size_t kMaxSampleOfAllMotifs = 30'000'000;

struct Match {
  Position begin = 0;
  ContigId contig = 0;
  std::uint16_t motif = 0;
  bool reverse = false;
  float score = 0;
};

struct Piece {
  Region region;
  std::vector<Match> matches;
  std::string text;
};

class Caller {
 public:
  Caller(const Genome& genome, std::span<const Motif> motifs, const Cuts* cuts,
         const FootprintOptions& options, Reporter& reporter)
      : genome_(genome),
        motifs_(motifs),
        cuts_(cuts),
        options_(options),
        reporter_(reporter),
        scanner_(scanner_at(motifs, options.match_p)),
        fits_(motifs.size()) {}

  void fit() {
    const std::vector<std::vector<Match>> samples = sample_matches();
    std::atomic<std::size_t> done = 0;
    tbb::parallel_for(std::size_t{0}, motifs_.size(), [&](std::size_t motif) {
      std::vector<CandidateSite> sites(samples[motif].size());
      for (std::size_t i = 0; i < sites.size(); ++i) describe(samples[motif][i], sites[i]);
      fits_[motif] = fit_centipede(sites, 2 * (scanner_.length(motif) + 2 * kCutFlank));
      reporter_.progress("Fitting", ++done, motifs_.size());
    });
    report_unfitted();
  }

  void write(Output& output) const {
    output.write(fmt::format("#chrom\tstart\tend\tmotif\tscore\tstrand\tfactor\tposterior{}\n",
                             options_.tissue.empty() ? "" : "\ttissue"));
    std::uint64_t count = 0;
    scan(
        "Calling footprints", [&](Piece& piece) { format(piece); },
        [&](const Piece& piece) {
          output.write(piece.text);
          count += std::ranges::count(piece.text, '\n');
        });
    reporter_.note(counted(count, "footprint"));
  }

 private:
  /// Finds each piece's matches and calls `work` on any thread, then `drain` in genome order.
  template <typename Work, typename Drain>
  void scan(std::string_view stage, Work work, Drain drain) const {
    std::vector<Region> regions;
    for (ContigId contig = 0; contig < genome_.contigs().size(); ++contig) {
      const Position length = genome_.contigs()[contig].length;
      for (Position at = 0; at < length; at += kPiece)
        regions.push_back({contig, at, std::min(at + kPiece, length)});
    }
    std::size_t filled = 0;
    std::size_t drained = 0;
    run_pipeline<Piece>(
        [&](Piece& piece) {
          if (filled == regions.size()) return false;
          piece.region = regions[filled++];
          return true;
        },
        [&](Piece& piece) {
          piece.matches = matches_in(piece.region);
          work(piece);
        },
        [&](Piece& piece) {
          drain(piece);
          reporter_.progress(stage, ++drained, regions.size());
        });
  }

  /// Those that begin in `region`. Where no read maps there are none, or such sites would make up
  /// the unbound class and leave all the others to the bound one.
  std::vector<Match> matches_in(const Region& region) const {
    if (cuts_ != nullptr && !cuts_->covers(region)) return {};
    const Stretch stretch =
        genome_.fetch({region.contig, region.begin, region.end + scanner_.longest()});
    const OpenSequence open(stretch, {stretch.region.begin, stretch.region.end});
    std::vector<Match> matches;
    for (const MotifSite& site : scanner_.sites(open.bases())) {
      const Position begin = open.position(site.begin);
      if (begin < region.end)
        matches.push_back({begin, region.contig, site.motif, site.reverse, site.score});
    }
    return matches;
  }

  /// A reservoir per motif.
  std::vector<std::vector<Match>> sample_matches() const {
    const std::size_t capacity = std::min(kMaxSample, kMaxSampleOfAllMotifs / motifs_.size());
    std::vector<std::vector<Match>> samples(motifs_.size());
    std::vector<std::uint64_t> seen(motifs_.size());
    Random random(options_.seed);
    scan(
        "Finding matches", [](Piece&) {},
        [&](const Piece& piece) {
          for (const Match& match : piece.matches) {
            if (++seen[match.motif] <= capacity) {
              samples[match.motif].push_back(match);
            } else if (const std::uint64_t place = random.below(seen[match.motif]);
                       place < capacity) {
              samples[match.motif][place] = match;
            }
          }
        });
    return samples;
  }

  void describe(const Match& match, CandidateSite& site) const {
    site.score = match.score;
    const Region place{match.contig, match.begin, match.begin + scanner_.length(match.motif)};
    cuts_->in_window(widened(place, kCutFlank), match.reverse, site.cuts);
  }

  void report_unfitted() const {
    std::vector<std::string> names;
    for (std::size_t motif = 0; motif < motifs_.size(); ++motif) {
      if (!fits_[motif]) names.push_back(motifs_[motif].id);
    }
    if (names.size() == motifs_.size()) {
      throw InputError(fmt::format(
          "too few reads: {} cuts show no class of bound sites for any motif. Pool more reads, or "
          "leave out --reads to take the motif matches inside --open regions",
          cuts_->size()));
    }
    if (names.empty()) return;
    reporter_.note(fmt::format("too few reads to fit {} of {} motifs, which get no footprints: {}",
                               names.size(), motifs_.size(), fmt::join(names, " ")));
  }

  void format(Piece& piece) const {
    std::vector<std::pair<Match, double>> calls;
    CandidateSite site;
    for (const Match& match : piece.matches) {
      if (cuts_ == nullptr) {
        calls.emplace_back(match, 0);
      } else if (const std::optional<Centipede>& fit = fits_[match.motif]) {
        describe(match, site);
        const double posterior = site.cuts.empty() ? 0 : fit->posterior(site);
        if (posterior > options_.min_posterior) calls.emplace_back(match, posterior);
      }
    }
    std::ranges::stable_sort(calls, {}, [](const auto& call) { return call.first.begin; });
    piece.text.clear();
    for (const auto& [match, posterior] : calls) {
      fmt::format_to(std::back_inserter(piece.text), "{}\t{}\t{}\t{}\t{:.2f}\t{}\t{}\t{}{}{}\n",
                     genome_.contigs()[match.contig].name, match.begin,
                     match.begin + scanner_.length(match.motif), motifs_[match.motif].id,
                     match.score, match.reverse ? '-' : '+', motifs_[match.motif].name,
                     cuts_ == nullptr ? "." : fmt::format("{:.4f}", posterior),
                     options_.tissue.empty() ? "" : "\t", options_.tissue);
    }
  }

  const Genome& genome_;
  std::span<const Motif> motifs_;
  const Cuts* cuts_;
  const FootprintOptions& options_;
  Reporter& reporter_;
  MotifScanner scanner_;
  std::vector<std::optional<Centipede>> fits_;
};

}  // namespace

void call_footprints(const Genome& genome, std::span<const Motif> motifs, const Cuts* cuts,
                     const FootprintOptions& options, Output& output, Reporter& reporter) {
  if (options.tissue.find_first_of("\t\r\n,") != std::string::npos) {
    throw UsageError("a tissue's name cannot hold a tab, a line break or a comma");
  }
  Caller caller(genome, motifs, cuts, options, reporter);
  if (cuts != nullptr) caller.fit();
  caller.write(output);
}

}  // namespace cisdex
