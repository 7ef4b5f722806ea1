#include "builder/footprints/centipede.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "builder/footprints/cuts.hpp"
#include "builder/util/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace cisdex::test {
namespace {

constexpr std::size_t kBins = 420;

/// A negative binomial of size 2, as the sum of two geometric counts.
int draw_count(double mean, Random& random) {
  int count = 0;
  for (int half = 0; half < 2; ++half) {
    while (random.uniform() < mean / (mean + 2)) ++count;
  }
  return count;
}

bool is_protected(std::size_t bin) { return bin >= 200 && bin < 220; }

/// Simulated sites, of which those with higher scores are bound more often.
std::vector<CandidateSite> simulate(double bound_mean, double unbound_mean,
                                    std::vector<bool>& bound) {
  Random random(1);
  std::vector<CandidateSite> sites(4000);
  for (CandidateSite& site : sites) {
    site.score = static_cast<float>(8 + 4 * random.uniform());
    bound.push_back(random.uniform() < 1 / (1 + std::exp(11.5 - site.score)));
    const int count = draw_count(bound.back() ? bound_mean : unbound_mean, random);
    while (std::ssize(site.cuts) < count) {
      const auto bin = static_cast<std::uint16_t>(random.below(kBins));
      const double chance = is_protected(bin) ? 0.02 : bin >= 140 && bin < 280 ? 1 : 0.3;
      if (!bound.back() || random.uniform() < chance) site.cuts.push_back(bin);
    }
  }
  return sites;
}

TEST_CASE("CENTIPEDE recovers simulated bound sites and their parameters") {
  std::vector<bool> bound;
  const auto sites = simulate(60, 4, bound);
  const Centipede fit = fit_centipede(sites, kBins).value();
  CHECK(fit.bound.mean == Approx(60).epsilon(0.1));
  CHECK(fit.unbound.mean == Approx(4).epsilon(0.1));
  CHECK(fit.bound.size == Approx(2).epsilon(0.2));
  CHECK(fit.slope == Approx(1).epsilon(0.2));
  CHECK(fit.intercept == Approx(-11.5).epsilon(0.2));
  CHECK(fit.profile[210] < -1.5);
  CHECK(fit.profile[180] > 0.4);
  std::array<double, 2> called{};
  for (std::size_t i = 0; i < sites.size(); ++i)
    called.at(bound[i] ? 1 : 0) += fit.posterior(sites[i]) > 0.99 ? 1 : 0;
  CHECK(called[1] > 0.75 * static_cast<double>(std::ranges::count(bound, true)));
  CHECK(called[0] < 0.01 * called[1]);
}

TEST_CASE("CENTIPEDE gives no fit for few cuts, or for one class of sites") {
  std::vector<bool> bound;
  CHECK_FALSE(fit_centipede({}, kBins));
  CHECK_FALSE(fit_centipede(simulate(2, 0.3, bound), kBins));
  auto sites = simulate(30, 30, bound);
  Random random(2);
  for (CandidateSite& site : sites) {
    for (std::uint16_t& bin : site.cuts) bin = static_cast<std::uint16_t>(random.below(kBins));
  }
  CHECK_FALSE(fit_centipede(sites, kBins));
}

TEST_CASE("Alignments and fragments give the same cuts") {
  const Workspace workspace;
  const Contigs contigs({{"chr1", 70'000}});
  using Bins = std::vector<std::uint16_t>;
  const auto bins = [&](const std::string& name, const std::string& text, ReadOptions options,
                        bool flipped = false) {
    Reporter reporter;
    Bins found;
    Cuts(std::vector{workspace.write(name, text)}, options, contigs, reporter)
        .in_window({0, 32'700, 32'900}, flipped, found);
    return found;
  };
  const auto record = [](int flag, int position, int quality) {
    return fmt::format("r\t{}\t1\t{}\t{}\t20M\t*\t0\t0\t*\t*\n", flag, position, quality);
  };
  const std::string reads = record(99, 32'711, 60) + record(147, 32'781, 60) +
                            record(1024, 32'721, 60) + record(0, 32'731, 3);
  const std::string sam = "@SQ\tSN:1\tLN:70000\n" + reads;
  const Bins atac = {2 * 14, 2 * 95 + 1};
  CHECK(bins("a.sam", sam, {}) == atac);
  CHECK(bins("a.bed", "chr1\t32710\t32800\n", {}) == atac);
  CHECK(bins("a.bed", "chr1\t32714\t32795\n", {.shifted = true}) == atac);
  CHECK(bins("a.sam", sam, {}, true) == Bins{2 * 185 + 1, 2 * 104});
  CHECK(bins("a.sam", sam, {.dnase = true}) == Bins{2 * 10, 2 * 99 + 1});
  CHECK(bins("a.bed", "chr1\t32710\t32800\tr\t0\t-\n", {.dnase = true, .single_end = true}) ==
        Bins{2 * 99 + 1});
  CHECK_THROWS_WITH(bins("a.sam", "@SQ\tSN:1\tLN:80000\n" + reads, {}), mentions("assemblies"));
  CHECK(bins("no_extension", sam, {}) == atac);
  CHECK(bins("a.bam", workspace.output("samtools view -b no_extension"), {}) == atac);
  CHECK_THROWS_WITH(bins("a.bed", "chr2\t1\t9\n", {}), mentions("no usable read"));
}

TEST_CASE("footprint calls the simulated sites that have reads around them") {
  const Workspace workspace;
  const std::string site = "GATTACAGGC";
  std::string letters;
  std::string fragments;
  std::set<std::string> bound;
  Random random(3);
  for (int i = 0; i < 400; ++i) {
    letters += random_letters(200, i);
    const std::size_t at = letters.size();
    letters += (i % 2 == 0 ? site : reverse_complement(site)) + random_letters(200, 1000 + i);
    if (i % 3 == 0) bound.insert(fmt::format("{}{}", at, i % 2 == 0 ? '+' : '-'));
    for (int n = i % 3 == 0 ? 25 : 0; n > 0; --n) {
      fragments +=
          fmt::format("1\t{}\t{}\n", at - 10 - random.below(60), at + 20 + random.below(60));
    }
  }
  for (int n = 0; n < 1000; ++n) {
    const std::size_t at = random.below(letters.size() - 150);
    fragments += fmt::format("1\t{}\t{}\n", at, at + 150);
  }
  std::string motif = ">M1 FOO\n";
  for (const char base : std::string("ACGT")) {
    for (const char letter : site) motif += letter == base ? "9 " : "0 ";
    motif += '\n';
  }
  workspace.write("ref.fa", ">1\n" + letters + "\n");
  workspace.write("motif", motif);
  workspace.write("reads.bed", fragments);
  const std::string command = "cisdex footprint -r ref.fa --motifs motif --match-p 1e-6 ";

  const std::string calls = workspace.output(command + "--reads reads.bed --tissue liver");
  std::set<std::string> called;
  for (const Row& row : rows_of(calls)) called.insert(row.at(1) + row.at(5));
  CHECK(called == bound);
  CHECK(rows_of(calls).at(0) ==
        Row{"1", "200", "210", "M1", "13.59", "+", "FOO", "1.0000", "liver"});
  CHECK(workspace.output(command + "--reads reads.bed --tissue liver --threads 1") == calls);

  workspace.output(fmt::format("echo -e '@SQ\\tSN:1\\tLN:{}' > header", letters.size()) + R"(
    awk -v OFS='\t' '{ print "r", 0, 1, $2 + 1, 60, "20M", "*", 0, 0, "*", "*"
                       print "r", 16, 1, $3 - 19, 60, "20M", "*", 0, 0, "*", "*" }' reads.bed |
      cat header - | samtools view -b > reads.bam)");
  CHECK(workspace.output("cat reads.bam | " + command + "--reads - --tissue liver") == calls);
  CHECK_THAT(workspace.run("head -c -28 reads.bam | " + command + "--reads -").err,
             mentions("truncated"));

  const Result shallow = workspace.run(command + "--reads <(head -200 reads.bed)");
  CHECK(shallow.status == 1);
  CHECK(shallow.out.empty());
  CHECK_THAT(shallow.err, mentions("too few reads"));
  CHECK(rows_of(workspace.output(command + "--open <(echo 1 200 1029)")).size() == 2);
  CHECK(workspace.run(command).status == 2);
}

TEST_CASE("footprint's output trains and scores circuit") {
  const Workspace workspace;
  const std::string reference = " -r $EXAMPLE/reference.fa.gz ";
  const std::string train =
      "cisdex train circuit --peaks $EXAMPLE/peaks.bed.gz --replicates 2" + reference;
  const std::string score = "cisdex score $EXAMPLE/variants.vcf.gz" + reference;
  workspace.output(
      "head -100 $EXAMPLE/motifs.jaspar > motifs; head -50 motifs > half\n"
      "zcat $EXAMPLE/peaks.bed.gz | awk '{print $1, ($2 > 3000 ? $2 - 3000 : 0), $3}' > wide.bed\n"
      "cisdex footprint --motifs motifs --open wide.bed --tissue gut -o calls.bed.gz" +
      reference);
  workspace.output(
      train + "--motifs motifs --footprints /dev/null calls.bed.gz --tissues gut -o all.model");
  const auto rows =
      rows_of(workspace.output(score + "--model all.model --footprints calls.bed.gz"));
  const auto scored = std::ranges::count_if(
      rows, [](const Row& row) { return row.back() != "." && std::stod(row.back()) != 0; });
  CHECK(scored > 0);
  CHECK(scored < std::ssize(rows) / 5);

  CHECK_THAT(workspace.run(train + "--footprints calls.bed.gz -o bare.model").err,
             mentions("have no matrix"));
  CHECK(workspace.run(score + "--model bare.model --footprints calls.bed.gz").status == 0);
  workspace.output(train + "--motifs half -o half.model");
  CHECK_THAT(workspace.run(score + "--model half.model --footprints calls.bed.gz").err,
             mentions("half lacks 10 of the 20 motifs"));
  const Result unknown = workspace.run(
      score + "--model half.model --footprints <(awk '{print $1, 5, 15, \"X\"}' wide.bed)");
  CHECK(unknown.status == 1);
  CHECK_THAT(unknown.err, mentions("lacks 1 of the 1"));
}

}  // namespace
}  // namespace cisdex::test
