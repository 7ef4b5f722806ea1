#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/toy.hpp"

namespace cisdex {
namespace {

constexpr const char* kBuild = "cisdex build -r gaps.fa --model a.model --variants known.vcf ";

/// Runs of N make gaps.fa three pieces long: chr2 is in the first and chr1 in the second.
const test::Toy& toy() {
  static const test::Toy built(100'000);
  static const std::string ready = [] {
    const std::string gap(std::size_t{1} << 24, 'N');
    built.write("gaps.fa", fmt::format(">chr2\n{}\n>gap1\n{}\n>chr1\n{}\n>gap2\n{}\n",
                                       built.letters("chr2"), gap, built.letters("chr1"), gap));
    return built.output(fmt::format("samtools faidx gaps.fa; {} -o whole", kBuild));
  }();
  return built;
}

std::string everything(const std::string& store) {
  return toy().output(fmt::format(R"(cisdex query {0} chr1 chr2 --percentiles | md5sum
    cut -f3 known.vcf | cisdex query {0} --ids - | md5sum; cisdex info {0} | grep ^chr)",
                                  store));
}

/// Stops `command` in its second piece, whose scores are too large for the limit.
void interrupt(const std::string& command) {
  REQUIRE_THAT(toy().run("ulimit -f 100; " + command).err, mentions("File too large"));
}

TEST_CASE("A build that is killed continues from its last finished piece") {
  // A second file of bases shows that the first piece is done. A build may outrun the signal.
  toy().output(fmt::format(R"(until test -e w/UNFINISHED -a ! -e w/STORE; do
      rm -rf w; {} -o w &
      until bases=(w/bases-*); test -e w/STORE -o ${{#bases[@]}} = 2; do kill -0 $! || break; done
      kill -9 $! || true; wait $! || test $? = 137
    done; ls w > killed)",
                           kBuild));
  CHECK_THAT(toy().run("cisdex query w chr2").err, mentions("unfinished"));
  CHECK_THAT(toy().run(fmt::format("{} -o w --threads 1", kBuild)).err, mentions("resuming"));
  CHECK_THAT(toy().output("ls w | grep -Ff killed | cut -d- -f1 | uniq | xargs"),
             mentions("bases known model rsids scores"));
  CHECK(everything("w") == everything("whole"));
}

TEST_CASE("A track that was being added continues too") {
  toy().output(fmt::format("cp -r whole grown; {} --model b.model -o both", kBuild));
  interrupt("cisdex add grown --model b.model");
  CHECK(everything("grown") == everything("whole"));
  CHECK_THAT(toy().run("cisdex add grown --model b.model").err, mentions("resuming"));
  CHECK(everything("grown") == everything("both"));
}

TEST_CASE("A failure while the reference is hashed leaves no half-written piece to resume from") {
  // The index is wrong only past the scored region, and a rerun does not compare indexes.
  const std::string build = "cisdex build -r two.fa --model a.model --region chr1:1-90000 -o ";
  toy().write("two.fa",
              ">chr1\n" + toy().letters("chr1") + std::string(1 << 20, 'N') + "\n>x\nA\n");
  toy().output("samtools faidx two.fa; " + build +
               "sound; awk -v OFS='\\t' 'NR == 1 {$2 += 3; $4 += 3; $5 += 3} 1' two.fa.fai > "
               "wrong; mv wrong two.fa.fai");
  CHECK_THAT(toy().run(build + "hashed").err, mentions("index is out of date"));
  toy().output("samtools faidx two.fa; " + build + "hashed");
  CHECK(toy().output("cisdex query hashed chr1 | md5sum") ==
        toy().output("cisdex query sound chr1 | md5sum"));
}

TEST_CASE("A build starts again if its inputs, its options or its own files have changed") {
  const std::string build =
      "cisdex build -r gaps.fa --model in/a.model --variants in/known.vcf -o v";
  struct Case {
    const char* before;   // the first run
    const char* options;  // of the first run
    const char* between;  // the runs
  };
  for (const Case& change :
       {Case{"cp b.model in/a.model", "", "cp a.model in"},
        Case{"sed -i '$d' in/known.vcf", "", "cp known.vcf in"}, Case{":", "--prefix x", ":"},
        Case{":", "--region chr1", ":"}, Case{":", "", "truncate -s 100 v/scores-*"}}) {
    CAPTURE(change.before, change.options, change.between);
    toy().output(fmt::format("rm -rf v in; mkdir in; cp a.model known.vcf in; {}", change.before));
    interrupt(fmt::format("{} {}", build, change.options));
    const auto rerun = toy().run(fmt::format("{}; {}", change.between, build));
    CHECK_THAT(rerun.err, !mentions("resuming"));
    CHECK(everything("v") == everything("whole"));
  }
}

}  // namespace
}  // namespace cisdex
