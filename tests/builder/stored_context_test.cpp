#include <fmt/format.h>

#include "builder/util/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/toy.hpp"

namespace cisdex {
namespace {

/// Regions of any width all along the toy's chr1, so that some cross the stored pieces' edges.
std::string scattered_regions(std::uint64_t seed, std::size_t widest) {
  std::string bed = "chr1\t16300\t16500\tx\t7\n";
  Random random(seed);
  for (std::size_t at = 0; at < 65'000; at += random.below(1500)) {
    bed +=
        fmt::format("chr1\t{}\t{}\tx\t{}\n", at, at + 20 + random.below(widest), random.below(99));
  }
  return bed;
}

TEST_CASE("Indels scored on the spot from the stored context equal those that a build stored") {
  const test::Toy toy(70'000);
  toy.write("peaks.bed", scattered_regions(1, 300));
  toy.write("open.bed", scattered_regions(2, 2000));
  toy.output(R"(cp "$SOURCE"/tests/fixtures/format-1/{impact,circuit}.model .
    awk 'BEGIN {for (at = 0; at < 69000; at += 7) print "chr1", at, at + 7, rand()}' > kept.bedgraph
    cisdex train kmerforest -r ref.fa --peaks peaks.bed --conservation kept.bedgraph -k 4 --trees 9 \
      -o kmsa.model
    head -200 "$EXAMPLE"/motifs.jaspar > motifs
    cisdex footprint -r ref.fa --motifs motifs --open open.bed --match-p 0.002 -o footprints.bed)");
  const std::string sites = GENERATE("--open open.bed", "--footprints footprints.bed");
  toy.output(
      "build='cisdex build -r ref.fa --model impact.model circuit.model kmsa.model "
      "--peaks peaks.bed --conservation kept.bedgraph " +
      sites + "'; $build -o bare; $build --variants known.vcf -o full");

  const std::string scored = toy.output("cisdex annotate full known.vcf --motifs");
  CHECK((toy.output("cisdex annotate bare known.vcf --motifs") == scored));
  int indels_with_motifs = 0;
  for (const test::Row& row : test::rows_of(scored)) {
    const bool named = row[7].find("CISDEX_circuit_motifs=") != std::string::npos;
    indels_with_motifs += named && row[3].size() != row[4].size() ? 1 : 0;
  }
  CHECK(indels_with_motifs > 5);
  CHECK_THAT(toy.output("cisdex verify full"), mentions("OK"));
}

}  // namespace
}  // namespace cisdex
