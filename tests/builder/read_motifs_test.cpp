#include "builder/motifs/read_motifs.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace cisdex::test {
namespace {

const std::string kJaspar = ">MA1.1\tFOO\nA [ 4 19 0 ]\nC [16 0 20]\nG [ 0 1 0 ]\nT [ 0 0 0 ]\n";
const std::string kMeme =
    "MEME version 4\n\nALPHABET= ACGT\n\nBackground letter frequencies\n"
    "A 0.25 C 0.25 G 0.25 T 0.25\n\nMOTIF MA1.1 FOO\n"
    "log-odds matrix: alength= 4 w= 3\n-1 2 -9 -9\n2 -9 -2 -9\n-9 2 -9 -9\n"
    "letter-probability matrix: alength= 4 w= 3 nsites= 20 E= 0\n"
    " 0.2 0.8 0 0\n 0.95 0 0.05 0\n 0 1 0 0\nURL http://example.org\n";
const std::string kTransfac =
    "VV 1\n//\nAC MA1.1\nXX\nID FOO\nXX\nP0 A C T G\n01 4 16 0 0 C\n02 19 0 0 1 A\n03 0 20 0 0 C\n"
    "XX\n//\n";

std::vector<Motif> read_text(const std::string& text) {
  const Workspace workspace;
  return read_motifs(workspace.write("motifs", text));
}

TEST_CASE("Every format gives the same motif") {
  const auto motifs = read_text(
      GENERATE(as<std::string>{}, kJaspar, kMeme, kTransfac, kJaspar + kJaspar,
               std::string("> MA1.1 FOO\r\n40 190 0\r\n160 0 200\r\n0 10 0\r\n0 0 0"),
               std::string(">MA1.1 FOO\nT [0 0 0]\nG [0 .05 0]\n\nC [.8 0 1]\nA [.2 .95 0]\n")));
  REQUIRE(motifs.size() == 1);
  CHECK(motifs[0].id == "MA1.1");
  CHECK(motifs[0].name == "FOO");
  const Columns frequencies = {{0.2F, 0.8F, 0, 0}, {0.95F, 0, 0.05F, 0}, {0, 1, 0, 0}};
  REQUIRE(motifs[0].columns.size() == 3);
  for (std::size_t i = 0; i < 12; ++i) {
    CHECK(motifs[0].columns[i / 4][i % 4] == Approx((frequencies[i / 4][i % 4] + 0.01) / 1.04));
  }
}

TEST_CASE("Damaged motif files are refused") {
  CHECK_THROWS_WITH(read_text("chr1\t1\t2\n"), mentions("has no motif"));
  CHECK_THROWS_WITH(read_text(">a\n1 2\n1 2\n1 2\n"), mentions("four rows"));
  CHECK_THROWS_WITH(read_text(">a\n1 2\n1 2\n1\n1 2\n"), mentions("motifs:4"));
  CHECK_THROWS_WITH(read_text(">a\n1\n-1\n1\n1\n"), mentions("not a count"));
  CHECK_THROWS_WITH(read_text(">a\n1\n1\n1\n1\n1\n"), mentions("fifth"));
  CHECK_THROWS_WITH(read_text(kJaspar + ">MA1.1\n1\n1\n1\n1\n"), mentions("two different"));
  CHECK_THROWS_WITH(read_text(kMeme.substr(0, kMeme.find(" 0 1 0"))), mentions("declares 3"));
  CHECK_THROWS_WITH(read_text(kMeme + "MOTIF b\n"), mentions("has 0 columns"));
  CHECK_THROWS_WITH(read_text(kTransfac.substr(0, kTransfac.find("03"))), mentions("breaks off"));
  std::string wide = "MOTIF a\nletter-probability matrix:\n";
  for (int column = 0; column < 65; ++column) wide += "1 0 0 0\n";
  CHECK_THROWS_WITH(read_text(wide), mentions("from 1 to 64"));
  std::string many;
  for (int id = 0; id <= 20'000; ++id) many += ">" + std::to_string(id) + "\n1\n0\n0\n0\n";
  CHECK_THROWS_WITH(read_text(many), mentions("more than 20000"));
}

TEST_CASE("Saved motifs load unchanged") {
  const auto motifs = read_text(kJaspar);
  std::string bytes;
  ByteWriter out(bytes);
  save_motifs(motifs, out);
  ByteReader in(bytes);
  const auto loaded = load_motifs(in);
  CHECK(names_of(loaded) == names_of(motifs));
  CHECK(loaded.at(0).columns == motifs[0].columns);
  bytes.back() = '\xff';
  ByteReader damaged(bytes);
  CHECK_THROWS_AS(load_motifs(damaged), CorruptError);
}

}  // namespace
}  // namespace cisdex::test
