#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cisdex/cisdex.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/toy.hpp"

namespace cisdex {
namespace {

using test::Row;
using test::rows_of;
using test::Toy;

const Toy& toy() {
  static const Toy built;
  static const std::string store = built.build("whole.cisdex");
  return built;
}

std::string everything(const std::string& store) {
  return toy().output(fmt::format("cisdex query {} chr1 chr2 --percentiles | md5sum", store) +
                      fmt::format("; cut -f3 known.vcf | cisdex query {} --ids - | md5sum", store));
}

TEST_CASE("Stored scores equal a naive rescoring, at block edges, contig ends and beside N") {
  const Store store = Store::open(toy().path("whole.cisdex"));
  const auto rows = rows_of(
      toy().output("cisdex query whole.cisdex chr1:1-7300 chr1:65400-65700 chr1:139900 chr2; "
                   "cisdex query whole.cisdex chr1 --known"));
  REQUIRE(rows.size() > 20'000);
  for (int model = 0; model < 2; ++model) {
    const double deviation = store.tracks().at(model).statistics().deviation;
    CHECK(store.tracks().at(model).tolerance() <= 0.005 * deviation);
    std::size_t wrong = 0;
    for (const Row& row : rows) {
      const double expected = toy().naive_score(model, row[0], std::stol(row[1]), row[2], row[3]);
      const double allowed = std::max(0.01 * std::abs(expected), 0.005 * deviation);
      wrong += std::abs(std::stod(row.at(6 + model)) - expected) > allowed ? 1 : 0;
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("Every A, C, G and T has three SNVs, and nothing else has any") {
  const std::string& letters = toy().letters("chr1");
  const auto bases = std::ranges::count_if(letters, [](char c) { return c != 'N' && c != 'R'; });
  CHECK(toy().output("cisdex query whole.cisdex chr1 | awk 'length($3 $4) == 2' | wc -l") ==
        fmt::format("{}\n", 3 * bases));
  const Store store = Store::open(toy().path("whole.cisdex"));
  CHECK(store.summaries()[0].snvs == static_cast<std::uint64_t>(3 * bases));
  CHECK(store.track("a").statistics().count == static_cast<std::uint64_t>(3 * (bases + 1500)));
  CHECK_THAT(toy().output("samtools dict ref.fa"),
             mentions("M5:" + store.summaries()[0].md5 + '\t'));
}

TEST_CASE("The reverse complement of the genome has the same scores") {
  const std::string letters = toy().letters("chr1").substr(600, 3000);
  toy().write("strands.fa", ">f\n" + letters + "\n>r\n" + test::reverse_complement(letters) + '\n');
  toy().output("cisdex build -r strands.fa --model a.model -o strands.cisdex");
  CHECK(toy().output("cisdex query strands.cisdex f --no-header | cut -f7 | tac | md5sum") ==
        toy().output("cisdex query strands.cisdex r --no-header | cut -f7 | md5sum"));
}

TEST_CASE("The thread count and the variants' format and order change nothing") {
  toy().output(R"(grep '^#' known.vcf | tee one.vcf > two.vcf
    grep -v '^#' known.vcf | tac | awk '{print >> (NR % 2 ? "one.vcf" : "two.vcf")}'
    sed -i '1a ##contig=<ID=1>\n##FORMAT=<ID=GT,Number=1,Type=String,Description="G">
            s/^chr1/1/; /^#CHROM/s/$/\tFORMAT\tme/; /^[^#]/s/$/\tGT\t0|1/' one.vcf two.vcf
    bcftools view -Ob -o one.bcf one.vcf; sed 's/$/\r/' two.vcf | gzip > two.vcf.gz)");
  toy().build("mixed.cisdex", "--variants one.bcf two.vcf.gz --threads 1");
  // BCF holds AF as a float, which drops its trailing zeros.
  const char* rows = "cisdex query {}.cisdex chr1 | awk '{{$6 += 0; print}}' | md5sum";
  CHECK(toy().output(fmt::format(fmt::runtime(rows), "mixed")) ==
        toy().output(fmt::format(fmt::runtime(rows), "whole")));
}

TEST_CASE("Merged shards answer as one build does") {
  for (const int shard : {1, 2, 3}) {
    toy().build(fmt::format("s{}", shard), fmt::format("--variants known.vcf --shard {}/3", shard));
  }
  toy().output("cisdex merge s3 s1 s2 -o merged.cisdex; cisdex verify merged.cisdex");
  CHECK(everything("merged.cisdex") == everything("whole.cisdex"));
  CHECK(toy().output("cisdex info merged.cisdex | grep ^chr") ==
        toy().output("cisdex info whole.cisdex | grep ^chr"));

  toy().build("no_variants", "--shard 3/3");
  toy().build("of_two", "--variants known.vcf --shard 2/2");
  toy().output(
      "mkdir other; cp b.model other/a.model; cisdex build -r ref.fa --shard 3/3 "
      "--model other/a.model b.model --variants known.vcf -o other_model");
  for (const auto& [parts, cause] :
       std::map<std::string, std::string>{{"s1 s3", "shard 2/3"},
                                          {"s1 s2 s2 s3", "overlap"},
                                          {"s1 s2 no_variants", "variants"},
                                          {"s1 of_two", "number of shards"},
                                          {"s1 s2 other_model", "the model of 'a'"}}) {
    const auto result = toy().run("cisdex merge -o refused " + parts);
    CHECK(result.status == 1);
    CHECK_THAT(result.err, mentions(cause));
  }
  CHECK(toy().run("test -e refused").status == 1);
  CHECK_THAT(toy().run("cisdex query s1 chr1:1-2").err, mentions("cisdex merge"));
}

TEST_CASE("A track that is added, or merged in, equals one that was built with the rest") {
  toy().output(R"(build="cisdex build -r ref.fa --variants known.vcf --model"
    $build a.model -o grown; $build b.model -o only_b; cisdex merge grown only_b -o joined
    ls -i grown/*.sst > before; cisdex add grown --model b.model; ls -i grown/*.sst > after)");
  CHECK(everything("grown") == everything("whole.cisdex"));
  CHECK(everything("joined") == everything("whole.cisdex"));
  CHECK(toy().output("grep -vFf after before || true").empty());
  CHECK_THAT(toy().run("cisdex add grown --model b.model").err, mentions("already a track 'b'"));

  const Access access = GENERATE(Access::kMapped, Access::kStreamed, Access::kResident);
  const Store before = Store::open(toy().path("grown"), access);
  toy().output("cisdex remove grown a");
  CHECK(Store::open(toy().path("grown")).tracks().size() == 1);
  const std::string ref(1, toy().letters("chr2")[9]);
  const std::string alt = ref == "A" ? "C" : "A";
  Cursor cursor = before.cursor();
  CHECK(cursor.find(Variant{1, 9, ref, alt}).score(before.track("a")).value() ==
        Approx(toy().naive_score(0, "chr2", 10, ref, alt)).margin(0.1));
  toy().output("rm -r grown only_b joined");
}

TEST_CASE("More models than one pass takes are all stored") {
  toy().output(R"(for i in 1 2 3 4 5 6 7 8; do cp b.model b$i.model; done
    cisdex build -r ref.fa --variants known.vcf --model b?.model a.model b.model -o ten)");
  CHECK(toy().output("cisdex query ten chr1 chr2 --tracks a,b --percentiles | md5sum") ==
        toy().output("cisdex query whole.cisdex chr1 chr2 --percentiles | md5sum"));
}

TEST_CASE("Training options that would do nothing are refused") {
  for (const char* command :
       {"build -r ref.fa --model a.model --trees 5",
        "train deltasvm --positives ref.fa --negatives ref.fa --holdout chr1"}) {
    CHECK(toy().run(fmt::format("cisdex {} -o unused", command)).status == 2);
  }
}

TEST_CASE("Outside the regions that were built there are no scores") {
  toy().build("part", "--variants known.vcf --region chr1:50,001-50,100 --region chr2:1-10");
  CHECK(rows_of(toy().output("cisdex query part chr2")).size() == 30);
  for (const int position : {50'000, 50'101, 100'000}) {
    const char ref = toy().letters("chr1")[position - 1];
    const auto result = toy().run(
        fmt::format("cisdex query part 1:{}:{}:{}", position, ref, ref == 'A' ? 'C' : 'A'));
    CHECK(rows_of(result.out).at(0).at(6) == ".");
    CHECK_THAT(result.err, mentions("outside_built_regions"));
  }
}

TEST_CASE("Inputs with nothing usable are errors, and leave nothing behind") {
  toy().write_vcf("absent.vcf", "chr9 5 . A C . . .\n");
  toy().write_vcf("bad.vcf", "chr1 5 . A C . . .\nchr1 five . A C . . .\n");
  toy().write("in_n.bed", "chr1\t5000\t5100\n");
  toy().write("n.fa", ">n\nNNNN\n");
  toy().output(R"(awk -v OFS='\t' '!/^#/ {$2 += 3} 1' known.vcf > shifted.vcf
    sed '1a ##contig=<ID=1,length=248956422>' known.vcf > grch38.vcf)");
  for (const auto& [arguments, cause] : std::map<std::string, std::string>{
           {"-r ref.fa --model a.model --variants absent.vcf", "no variant"},
           {"-r ref.fa --model a.model --variants bad.vcf", "bad.vcf:5: POS 'five'"},
           {"-r ref.fa --model a.model --variants shifted.vcf", "another assembly"},
           {"-r ref.fa --model a.model --variants grch38.vcf", "GRCh38"},
           {"-r ref.fa --model a.model --variants known.vcf --info XX", "INFO field 'XX'"},
           {"-r ref.fa --model a.model a.model", "already a track"},
           {"-r ref.fa --model ref.fa", "not a cisdex model"},
           {"-r ref.fa --peaks in_n.bed", "no usable peak"},
           {"-r n.fa --model a.model", "no A, C, G or T"}}) {
    const auto result = toy().run("cisdex build -o failed " + arguments);
    CHECK(result.status == 1);
    CHECK_THAT(result.err, mentions(cause));
    CHECK(toy().run("test -e failed").status == 1);
  }
}

TEST_CASE("Contigs may have odd names, and be very many") {
  std::string fasta = ">HLA-A*01:01:01:01_and_a_name_of_over_40_letters\nACGTTGCATG\n";
  for (int i = 0; i < 100'000; ++i) fasta += fmt::format(">s{}\nACGTTGCATG\n", i);
  toy().write("many.fa", fasta);
  toy().output("cisdex build -r many.fa --model a.model -o many");
  const auto rows = rows_of(toy().output(
      "cisdex query many 'HLA-A*01:01:01:01_and_a_name_of_over_40_letters:5-5' s99999:5-5"));
  REQUIRE(rows.size() == 6);
  CHECK(rows[0][0] == "HLA-A*01:01:01:01_and_a_name_of_over_40_letters");
  CHECK(rows[0][6] == rows[3][6]);
}

TEST_CASE("A contig may be longer than 2^29 bases") {
  // 540 million N, then chr2, as repeats of one compressed piece.
  toy().write("end.fa", toy().letters("chr2") + '\n');
  toy().write_vcf("end.vcf",
                  fmt::format("long 540001001 rs7 {0} {0}T . . .\n", toy().letters("chr2")[1000]));
  toy().output(R"(head -c 10000000 /dev/zero | tr '\0' N | fold -w 10000 | sed '$a\' | bgzip > n.gz
    (echo '>long' | bgzip; for i in $(seq 54); do cat n.gz; done; bgzip < end.fa) > long.fa.gz
    cisdex build -r long.fa.gz --model a.model b.model --variants end.vcf --region long:539,000,000 -o long)");
  const Row row = rows_of(toy().output("cisdex query long rs7")).at(0);
  CHECK(std::stod(row[6]) ==
        Approx(toy().naive_score(0, "chr2", std::stol(row[1]) - 540'000'000, row[2], row[3]))
            .margin(0.1));
  CHECK(rows_of(toy().output("cisdex query long long:540,001,500")).size() == 3);
}

}  // namespace
}  // namespace cisdex
