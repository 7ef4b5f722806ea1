// Simulates a human-sized input from a seed: genome.fa, peaks.bed, open.bed and variants.vcf.gz.
//
// Contigs have hg19's names and lengths, with N at the telomeres and in one long gap each, sized so
// that as many bases remain as in hg19. Sequence comes from a Markov model of the example's, and
// each peak holds a copy of one of the example's peaks with a tenth of its bases changed, so that
// models find as much to learn as they do in real data.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iostream>

#include "builder/genome/fasta_reference.hpp"
#include "builder/genome/peaks.hpp"
#include "builder/io/fields.hpp"
#include "builder/io/output.hpp"
#include "builder/io/text_file.hpp"
#include "builder/util/pipeline.hpp"
#include "builder/util/random.hpp"
#include "schema/regions.hpp"

namespace cisdex {
namespace {

constexpr int kOrder = 7;
constexpr std::uint32_t kContexts = 1U << (2 * kOrder);
constexpr Position kLine = 60;
constexpr Position kRun = kLine << 14;
constexpr Position kPeakWidth = 150;
// hg19 has 2.865 billion A, C, G and T. The rates are per such base.
constexpr double kBases = 2.865e9;
constexpr double kPeakRate = 180e3 / kBases;
constexpr double kOpenRate = 1.64e6 / kBases;  // besides the peaks
constexpr double kVariantRate = 85e6 / kBases;

/// The model of sequence and peaks, learnt from the example.
class Source {
 public:
  explicit Source(const std::string& example) : limits_(kContexts) {
    const auto reference = open_fasta(example + "/reference.fa.gz");
    const std::string letters = reference->letters({0, 0, reference->contigs()[0].length});
    std::vector<std::array<double, 4>> counts(kContexts, {0.5, 0.5, 0.5, 0.5});
    std::uint32_t context = 0;
    for (const char letter : letters) {
      if (base_of(letter) == kN) continue;
      ++counts[context][base_of(letter)];
      context = (context << 2 | base_of(letter)) % kContexts;
    }
    for (std::uint32_t i = 0; i < kContexts; ++i) {
      const auto& [a, c, g, t] = counts[i];
      const double scale = 65535 / (a + c + g + t);
      limits_[i] = {static_cast<std::uint16_t>(a * scale),
                    static_cast<std::uint16_t>((a + c) * scale),
                    static_cast<std::uint16_t>((a + c + g) * scale)};
    }
    Reporter silent;
    const auto peaks = read_peaks(example + "/peaks.bed.gz", reference->contigs(), silent);
    for (const Peak& peak : peaks.on(0)) {
      peaks_.push_back(letters.substr(peak.summit - kPeakWidth / 2, kPeakWidth));
    }
  }

  std::string letters(Position size, Random& random) const {
    std::string result(size, 'N');
    std::uint32_t context = 0;
    for (char& letter : result) {
      const auto draw = static_cast<std::uint16_t>(random.next());
      const auto& limit = limits_[context];
      const Base base = Base{draw > limit[0]} + Base{draw > limit[1]} + Base{draw > limit[2]};
      letter = letter_of(base);
      context = (context << 2 | base) % kContexts;
    }
    return result;
  }

  void plant_peak(char* at, Random& random) const {
    for (const char letter : peaks_[random.below(peaks_.size())]) {
      if (random.uniform() > 0.1) *at = letter_of(base_of(letter));
      ++at;
    }
  }

 private:
  std::vector<std::array<std::uint16_t, 3>> limits_;
  std::vector<std::string> peaks_;
};

struct Job {
  std::string name;
  Region region;
  Position length = 0;
  std::uint64_t number = 0;
  std::string fasta;
  std::string peaks;
  std::string open;
  std::string variants;
};

/// Calls `visit` at Poisson-spaced offsets where `letters` has no N for a peak's width.
template <typename Visit>
void scatter(const std::string& letters, double rate, Random& random, Visit visit) {
  for (Position at = 0;;) {
    at += 1 + static_cast<Position>(-std::log(1 - random.uniform()) * (1 / rate - 0.5));
    if (at + kPeakWidth >= std::ssize(letters)) return;
    if (letters[at] != 'N' && letters[at + kPeakWidth] != 'N') visit(at);
  }
}

/// 4% are indels. rsIDs are a permutation of the variants' serial numbers below 2^30.
void add_variant(const std::string& letters, Position at, std::uint64_t serial, Random& random,
                 Job& job) {
  std::string ref = letters.substr(at, 1);
  std::string alt{letter_of(alt_of_rank(base_of(ref[0]), static_cast<int>(random.below(kAlts))))};
  if (const double kind = random.uniform(); kind < 0.04) {
    const auto size = static_cast<std::size_t>(1 - 3 * std::log(1 - 0.999 * random.uniform()));
    alt = ref;
    (kind < 0.024 ? ref : alt) += letters.substr(at + (kind < 0.024 ? 1 : 40), size);
  }
  std::uint64_t id = serial * 0x2545f491 % (1U << 30);
  id = (id ^ (id >> 15)) * 0x1b873593 % (1U << 30);
  const double frequency = std::round(std::pow(5008, std::pow(random.uniform(), 3))) / 5008;
  fmt::format_to(std::back_inserter(job.variants), "{}\t{}\trs{}\t{}\t{}\t.\t.\tAF={:.6g}\n",
                 job.name, job.region.begin + at + 1, id + 1, ref, alt, frequency);
}

void simulate(const Source& source, std::uint64_t seed, double gap_share, Job& job) {
  Random random(seed, job.number);
  const Region& region = job.region;
  std::string letters = source.letters(region.size(), random);
  const auto blank = [&](Position begin, Position end) {
    begin = std::clamp<Position>(begin - region.begin, 0, region.size());
    end = std::clamp<Position>(end - region.begin, 0, region.size());
    std::fill(letters.begin() + begin, letters.begin() + end, 'N');
  };
  if (job.length > 10'000'000) {
    const Position middle = job.length * 2 / 5;
    blank(0, 10'000);
    blank(middle, middle + static_cast<Position>(gap_share * static_cast<double>(job.length)));
    blank(job.length - 10'000, job.length);
  }
  const auto row = [&](Position at) {
    return fmt::format("{}\t{}\t{}", job.name, region.begin + at, region.begin + at + kPeakWidth);
  };
  job.peaks = job.open = job.variants = "";
  scatter(letters, kPeakRate, random, [&](Position at) {
    source.plant_peak(&letters[at], random);
    job.peaks += fmt::format("{}\t.\t{}\n", row(at), random.below(1000));
    job.open += row(at) + '\n';
  });
  scatter(letters, kOpenRate, random, [&](Position at) { job.open += row(at) + '\n'; });
  std::uint64_t serial = job.number << 16;
  scatter(letters, kVariantRate, random,
          [&](Position at) { add_variant(letters, at, serial++, random, job); });

  job.fasta = region.begin == 0 ? '>' + job.name + '\n' : "";
  for (Position at = 0; at < region.size(); at += kLine)
    job.fasta.append(letters, at, kLine) += '\n';
}

void run(const std::string& sizes, const std::string& example, const std::string& out,
         std::uint64_t seed) {
  std::vector<Contig> contigs;
  std::vector<Region> runs;
  std::string header =
      "##fileformat=VCFv4.2\n##INFO=<ID=AF,Number=A,Type=Float,Description=\"AF\">\n";
  TextFile file(sizes);
  for (std::string_view line; file.next(line);) {
    const std::string name(take_until(line, '\t'));
    const Position length = integer_cell(line, "the length");
    std::ranges::copy(cut({static_cast<ContigId>(contigs.size()), 0, length}, kRun),
                      std::back_inserter(runs));
    contigs.push_back({name, length});
    header += fmt::format("##contig=<ID={},length={}>\n", name, length);
  }
  constexpr double kGapShare = (3.137e9 - kBases) / 3.096e9;

  const Source source(example);
  Output fasta(out + "/genome.fa");
  Output peaks(out + "/peaks.bed");
  Output open(out + "/open.bed");
  Output variants(out + "/variants.vcf.gz");
  variants.write(header + "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n");
  std::uint64_t next = 0;
  run_pipeline<Job>(
      [&](Job& job) {
        if (next == runs.size()) return false;
        job.region = runs[job.number = next++];
        job.name = contigs[job.region.contig].name;
        job.length = contigs[job.region.contig].length;
        return true;
      },
      [&](Job& job) { simulate(source, seed, kGapShare, job); },
      [&](const Job& job) {
        fasta.write(job.fasta);
        peaks.write(job.peaks);
        open.write(job.open);
        variants.write(job.variants);
      });
  for (Output* output : {&fasta, &peaks, &open, &variants}) output->commit();
}

}  // namespace
}  // namespace cisdex

int main(int argc, char** argv) try {
  if (argc != 5) throw cisdex::UsageError("usage: bench_simulate_genome SIZES EXAMPLE OUT SEED");
  cisdex::run(argv[1], argv[2], argv[3], std::stoull(argv[4]));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
