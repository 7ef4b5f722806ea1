// All alignments here are simulated.

#include <algorithm>

#include "builder/genome/conservation.hpp"
#include "builder/io/bigwig_library.hpp"

#include <fmt/format.h>

#include "builder/models/kmer_table/kmer_model.hpp"
#include "builder/util/random.hpp"
#include "tests/builder/kmer_support.hpp"
#include "tests/support/catch.hpp"

namespace cisdex::test {
namespace {

using Values = std::vector<float>;

std::unique_ptr<const Conservation> open(const std::string& path) {
  Reporter silent;
  return Conservation::open(path, Contigs({{"chr1", 10}, {"chr2", 6}}), silent);
}

/// Gives bases 2 to 4 of contig "1" the `value`.
std::string write_bigwig(const Workspace& workspace, std::uint32_t length, float value) {
  std::string path = workspace.path("values.bw");
  const char* name = "1";
  const std::uint32_t begin = 2;
  const std::uint32_t end = 5;
  bigWigFile_t* file = bwOpen(path.c_str(), nullptr, "w");
  bwCreateHdr(file, 0);
  file->cl = bwCreateChromList(&name, &length, 1);
  bwWriteHdr(file);
  bwAddIntervals(file, &name, &begin, &end, &value, 1);
  bwClose(file);
  return path;
}

/// Every 200 bases have kPlanted in their middle, but only in peaks do other species keep it.
void simulate_genome(const Workspace& workspace) {
  constexpr int kTiles = 1200;
  Random random(1);
  std::string genome;
  std::string peaks;
  std::string maf = "##maf version=1\n";
  for (int tile = 0; tile < kTiles; ++tile) {
    const std::string human = random_letters(200, tile).replace(96, kPlanted.size(), kPlanted);
    const bool open = tile % 4 == 0;
    if (open) peaks += fmt::format("chr1\t{}\t{}\n", tile * 200 + 90, tile * 200 + 110);
    maf += fmt::format("\na\ns hg.chr1 {} 200 + {} {}\n", tile * 200, kTiles * 200, human);
    for (int species = 0; species < 4; ++species) {
      std::string other = human;
      for (char& letter : other) letter = random.below(2) == 0 ? letter : "ACGT-"[random.below(5)];
      if (open) other.replace(96, kPlanted.size(), kPlanted);
      maf += fmt::format("s sp{}.x 0 {} + 200 {}\n", species, 200 - std::ranges::count(other, '-'),
                         other);
    }
    genome += human;
  }
  workspace.write("genome.fa", ">chr1\n" + genome + "\n");
  workspace.write("peaks.bed", peaks);
  workspace.write("species.maf", maf);
  workspace.write("sites.vcf",
                  "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n"
                  "chr1\t100\t.\tA\tC\t.\t.\t.\nchr1\t300\t.\tA\tC\t.\t.\t.\n");
}

}  // namespace

TEST_CASE("a MAF gives the share of other species with the reference's base") {
  const Workspace workspace;
  const auto conservation = open(workspace.write("a.maf", R"(##maf version=1
a score=1
s hg19.chr1 1 4 + 10 AC-gN
s mouse.7   0 5 - 99 aCTTN
i mouse.7   N 0 C 0
s dog.x     0 3 + 99 A--GA
s dog.y     0 5 + 99 ACTGN
s cow.1     0 4 + 99 AC-AA
e cat.2     0 9 + 99 I

a
s hg19.chr9 0 1 + 50 A

a
s hg19.2    0 3 - 6 ACG
s mouse.1   0 3 + 9 ATT
a
s hg19.chr1 8 2 + 10 AA
)"));
  CHECK(conservation->values({0, -1, 6}) == Values{0, 0, 1, 0.667F, 0.333F, 0, 0});
  CHECK(conservation->values({0, 8, 17}) == Values(9, 0));
  CHECK(conservation->values({1, 2, 8}) == Values{0, 0, 0, 1, 0, 0});
}

TEST_CASE("a bedGraph and a bigWig give the same values") {
  const Workspace workspace;
  const std::string path = GENERATE(true, false)
                               ? write_bigwig(workspace, 10, 0.2504F)
                               : workspace.write("a.bg", "track type=bedGraph\n1\t2\t5\t0.2504\n");
  const auto conservation = open(path);
  CHECK(conservation->values({0, -1, 4}) == Values{0, 0, 0, 0.25, 0.25});
  CHECK(conservation->values({0, 4, 12}) == Values{0.25, 0, 0, 0, 0, 0, 0, 0});
  CHECK(conservation->values({0, 7, 9}) == Values{0, 0});
  CHECK(conservation->values({1, 0, 6}) == Values(6, 0));
}

TEST_CASE("bad conservation files are refused") {
  const Workspace workspace;
  const auto text = [&](const std::string& lines) { return open(workspace.write("bad", lines)); };
  CHECK_THROWS_WITH(text("chr1\t0\t1\t0.5\nchr1\t1\t2\t-3\n"),
                    mentions("bad:2: the conservation -3"));
  CHECK_THROWS_WITH(text("chr1\t0\t1\n"), mentions("fourth column"));
  CHECK_THROWS_WITH(text(""), mentions("no regions"));
  CHECK_THROWS_WITH(text("a\ns mm.chr7 0 1 + 9 A\n"), mentions("mm.chr7"));
  CHECK_THROWS_WITH(text("a\ns hg.chr1 0 1 + 11 A\n"), mentions("bad:2: "));
  CHECK_THROWS_WITH(text("a\ns hg.chr1 9 2 + 10 AC\n"), mentions("do not fit"));
  CHECK_THROWS_WITH(text("a\ns hg.chr1 0 2 + 10 AC\ns mm.1 0 2 + 9 A"), mentions("bad:3: the row"));
  CHECK_THROWS_WITH(text("a\ns hg.chr1 0 1 + 10 A\na\ns mm.chrZ 0 1 + 9 A\n"), mentions("earlier"));
  CHECK_THROWS_WITH(open(write_bigwig(workspace, 10, 7)), mentions("not from 0 to 1"));
  CHECK_THROWS_AS(open(write_bigwig(workspace, 11, 1)), InputError);
  CHECK_THROWS_WITH(text(workspace.read("values.bw").substr(0, 90)), mentions("truncated"));
}

TEST_CASE("kmsaForest learns from conservation, and needs it to score") {
  const Workspace workspace;
  simulate_genome(workspace);
  workspace.output(
      "cisdex train kmerforest -r genome.fa --peaks peaks.bed --window 200 --trees 100 "
      "--conservation <(gzip -c species.maf) -o kmsa.model");
  const TrainedModel trained = TrainedModel::read(workspace.path("kmsa.model"));
  CHECK(trained.model->traits().uses_context);
  CHECK(trained.parameters.at("conservation") == "yes");
  const KmerTable& table = dynamic_cast<const KmerModel&>(*trained.model).table();
  Kmer top = 0;
  for (Kmer kmer = 0; kmer < 4096; ++kmer)
    top = table.weight(kmer) > table.weight(top) ? kmer : top;
  CHECK_THAT(kPlanted + " " + reverse_complement(kPlanted), mentions(kmer_letters(top, 6)));

  const std::string score = "cisdex score sites.vcf -r genome.fa --model kmsa.model";
  const auto rows = rows_of(workspace.output(score + " --conservation species.maf"));
  CHECK(std::stod(rows[0][6]) < std::stod(rows[1][6]));
  CHECK(std::stod(rows[1][6]) < 0);
  const Result without = workspace.run(score);
  CHECK(without.status == 2);
  CHECK_THAT(without.err, mentions("needs --conservation"));
}

}  // namespace cisdex::test
