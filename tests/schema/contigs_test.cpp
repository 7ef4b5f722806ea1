#include "cisdex/contigs.hpp"

#include "builder/util/random.hpp"
#include "cisdex/error.hpp"
#include "tests/support/catch.hpp"

namespace cisdex {
namespace {

const Contigs& hg19() {
  static const Contigs contigs({{"chr20", 63025520},
                                {"chrX", 155270560},
                                {"chrM", 16571},
                                {"HLA-A*01:01:01:01", 3503},
                                {"wheat_3B", Position{1} << 33}});
  return contigs;
}

TEST_CASE("Every usual spelling names one contig") {
  for (const char* name : {"20", "chr20", "Chr20", "CHR20", "NC_000020.10"}) {
    CHECK(hg19().find(name) == 0U);
  }
  for (const char* name : {"X", "23", "chr23", "NC_000023.10"}) CHECK(hg19().find(name) == 1U);
  for (const char* name : {"M", "MT", "chrM", "chrMT"}) CHECK(hg19().find(name) == 2U);
  CHECK_FALSE(hg19().find("chr2"));
  CHECK_FALSE(Contigs({{"23", 5}, {"X", 5}}).find("24"));
  CHECK(Contigs({{"X", 5}, {"23", 5}}).find("chr23") == 1U);
}

TEST_CASE("Another assembly is noticed") {
  CHECK(hg19().assembly() == "GRCh37");
  CHECK_THROWS_WITH(hg19().find("NC_000020.11"), mentions("GRCh38"));
  CHECK_THROWS_WITH(hg19().check_length("20", 64444167), mentions("GRCh38"));
  CHECK_THROWS_WITH(hg19().variant("chr20_5_C_A_b38"), mentions("GRCh38"));
  CHECK(hg19().variant("20_5_C_A_b37") == Variant{0, 4, "C", "A"});
  CHECK_NOTHROW(hg19().check_length("MT", 16569));
}

TEST_CASE("A missing contig lists near names") {
  CHECK_THROWS_WITH(hg19().region("chr200:1-5"), mentions("chr20?"));
}

TEST_CASE("Regions follow tabix's grammar") {
  CHECK(hg19().region("chr20:1,000-2,000") == Region{0, 999, 2000});
  CHECK(hg19().region("20:100") == Region{0, 99, 63025520});
  CHECK(hg19().region("20:100-") == Region{0, 99, 63025520});
  CHECK(hg19().region("20:-100") == Region{0, 0, 100});
  CHECK(hg19().region("chrM") == Region{2, 0, 16571});
  CHECK(hg19().region("chrM:16000-99999") == Region{2, 15999, 16571});
  CHECK(hg19().region("HLA-A*01:01:01:01") == Region{3, 0, 3503});
  CHECK(hg19().region("HLA-A*01:01:01:01:5-6") == Region{3, 4, 6});
  CHECK(hg19().region("{HLA-A*01:01:01:01}:5-6") == Region{3, 4, 6});
  CHECK_THROWS_AS(hg19().region("chr20:200-100"), InputError);
  CHECK_THROWS_AS(hg19().region("chr20:x-100"), InputError);
}

TEST_CASE("Any region or variant reads back from its text") {
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const auto id = static_cast<ContigId>(random.below(hg19().size()));
    const Contig& contig = hg19()[id];
    const auto begin = static_cast<Position>(random.below(contig.length));
    const auto end = begin + 1 + static_cast<Position>(random.below(contig.length - begin));
    const std::string first = std::to_string(begin + 1);
    const std::string region = contig.name + ":" + first + "-" + std::to_string(end);
    REQUIRE(hg19().region(region) == Region{id, begin, end});
    REQUIRE_FALSE(hg19().variant(region));
    std::string variant = contig.name;
    for (const std::string& part : {first, std::string("AC"), std::string("t")}) {
      variant += ":-_"[i % 3] + part;
    }
    REQUIRE(hg19().variant(variant) == Variant{id, begin, "AC", "t"});
  }
}

TEST_CASE("rsIDs ignore case and spaces, and have 64 bits") {
  CHECK(RsId::parse(" RS123 ").number == 123);
  CHECK(RsId::parse("rs12148352434").number == 12148352434);
  CHECK_FALSE(RsId::try_parse("esv123"));
  CHECK_FALSE(RsId::try_parse("rs"));
  CHECK_FALSE(RsId::try_parse("rs99999999999999999999"));
}

}  // namespace
}  // namespace cisdex
