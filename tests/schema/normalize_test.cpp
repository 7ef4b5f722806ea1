#include "schema/normalize.hpp"

#include <fmt/format.h>

#include <map>

#include "builder/util/random.hpp"
#include "schema/limits.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace cisdex {
namespace {

Status normalize_on(const std::string& letters, Variant& variant) {
  return normalize(variant, std::ssize(letters), [&](Position at) { return base_of(letters[at]); });
}

TEST_CASE("Random alleles in repeats normalise as bcftools norm does") {
  Random random(1);
  const auto repetitive = [&](std::size_t size) {
    std::string letters;
    while (letters.size() < size) letters += "AAACACCG"[random.below(8)];
    return letters;
  };
  const std::string letters = "AAAAAC" + repetitive(600);
  std::string vcf =
      "##fileformat=VCFv4.2\n##contig=<ID=c>\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n";
  std::map<std::string, Variant> ours;
  for (Position at = 0; at < 590; ++at) {
    for (int i = 0; i < 6; ++i) {
      Variant variant{0, at, letters.substr(at, 1 + random.below(5)),
                      repetitive(1 + random.below(5))};
      if (i % 2 == 0) variant.alt[0] = variant.ref[0];
      if (variant.ref == variant.alt) continue;
      const std::string id = fmt::format("v{}", ours.size());
      vcf += fmt::format("c\t{}\t{}\t{}\t{}\t.\t.\t.\n", at + 1, id, variant.ref, variant.alt);
      REQUIRE(normalize_on(letters, variant) == Status::kOk);
      ours[id] = variant;
    }
  }
  const test::Workspace here;
  here.write("ref.fa", ">c\n" + letters + '\n');
  here.write("in.vcf", vcf);
  const auto rows = test::rows_of(here.output("bcftools norm -f ref.fa in.vcf"));
  REQUIRE(rows.size() == ours.size());
  for (const test::Row& row : rows) {
    const Variant& variant = ours.at(row[2]);
    REQUIRE(fmt::format("{} {} {}", variant.position + 1, variant.ref, variant.alt) ==
            fmt::format("{} {} {}", row[1], row[3], row[4]));
  }
}

TEST_CASE("What cannot be scored is told apart") {
  const auto status = [](Position at, const std::string& ref, const std::string& alt) {
    Variant variant{0, at, ref, alt};
    return normalize_on("ACNTG", variant);
  };
  CHECK(status(0, "a", "g") == Status::kOk);
  CHECK(status(0, "C", "G") == Status::kWrongRef);
  CHECK(status(0, "A", "A") == Status::kSameAsRef);
  CHECK(status(2, "N", "A") == Status::kUnknownBase);
  CHECK(status(1, "CNT", "C") == Status::kUnknownBase);
  CHECK(status(2, "NT", "N") == Status::kOk);
  CHECK(status(4, "GA", "G") == Status::kOutsideContig);
  CHECK(status(-1, "N", "A") == Status::kOutsideContig);
  for (const char* alt : {"*", ".", "<DEL>", "<NON_REF>", "A]2:5]", "N"}) {
    CHECK(status(0, "A", alt) == Status::kSymbolic);
  }
  CHECK_THROWS_WITH(status(0, "A", std::string(kMaxAlleleLength + 1, 'A')), mentions("limit"));
}

}  // namespace
}  // namespace cisdex
