#include <fmt/format.h>
#include <unistd.h>

#include <future>

#include "tests/store/full_store.hpp"
#include "tests/support/catch.hpp"

namespace cisdex {
namespace {

/// An indel that the store lacks makes the command run the stored models as well.
const std::string kTargets = " chr1:7000-9000 chr2 1:2001:G:GTTT --ids ids --motifs";

const test::FullToy& toy() {
  static const test::FullToy built(20'000);
  static const std::string store = built.build_full("s");
  static const std::string ready = built.output(
      "cut -f1 merges.txt | sed s/^/rs/ > ids; cisdex query s" + kTargets + " > right");
  return built;
}

/// Any write would change a time, if nothing else.
std::string state_of(const std::string& store) {
  return toy().output(fmt::format("find {0} -printf '%p %s %T@ %C@\\n'; md5sum {0}/*", store));
}

TEST_CASE("64 processes read one store at once, and write nothing") {
  const std::string before = state_of("s");
  CHECK(toy().output("seq 64 | xargs -P 64 -I @ bash -c 'cisdex query s" + kTargets +
                     " | cmp - right && echo same' | grep -c same") == "64\n");
  toy().output("cisdex verify s; cisdex info s; cisdex annotate s known.vcf");
  CHECK(state_of("s") == before);
}

TEST_CASE("A user who cannot write anywhere reads a store") {
  toy().output("cp -r s locked; cp $(command -v cisdex) .; chmod -R a+rX .; chmod -R a-w locked");
  const std::string before = state_of("locked");
  const std::string cisdex = fmt::format(
      "{} ./cisdex ", ::geteuid() == 0 ? "setpriv --reuid 65534 --regid 65534 --clear-groups" : "");
  CHECK(toy().output("export TMPDIR=locked HOME=locked; " + cisdex + "query locked" + kTargets) ==
        toy().read("right"));
  CHECK(toy().run(cisdex + "verify locked").status == 0);
  CHECK_THAT(toy().run(cisdex + "remove locked a").err, mentions("Permission denied"));
  CHECK(state_of("locked") == before);
  CHECK_THAT(toy().run("chmod 0 locked; " + cisdex + "info locked").err,
             mentions("locked/STORE: cannot open: Permission denied"));
  toy().output("chmod -R u+rwx locked");
}

TEST_CASE("A store may have more files than a process may open") {
  toy().output(R"(mkdir models; for i in $(seq 70); do cp a.model models/m$i.model; done
    cisdex build -r ref.fa --variants known.vcf --model models/* -o wide)");
  REQUIRE(std::stoi(toy().output("ls wide | wc -l")) > 128);
  for (const char* command : {"query wide chr1:1-3000 1:2001:G:GTTT", "annotate wide known.vcf",
                              "verify wide --samples 10"}) {
    CHECK(toy().output(fmt::format("ulimit -n 64; cisdex {} | md5sum", command)) ==
          toy().output(fmt::format("cisdex {} | md5sum", command)));
  }
}

TEST_CASE("Readers see one whole store or the other while tracks come and go") {
  const std::string path = toy().build("busy", "--region chr2");
  const std::string with = test::answers_of(path);
  toy().output("cisdex remove busy b");
  const std::string without = test::answers_of(path);
  auto writer = std::async(std::launch::async, [] {
    toy().output(
        "for i in $(seq 20); do cisdex add busy --model b.model; cisdex remove busy b; done");
  });
  std::map<std::string, int> seen;
  for (int i = 0; writer.wait_for(std::chrono::seconds(0)) != std::future_status::ready; ++i) {
    ++seen[test::answers_of(path, i % 2 == 0 ? Access::kMapped : Access::kStreamed)];
  }
  writer.get();
  for (const auto& answer : seen) {
    CAPTURE(answer.first);
    CHECK((answer.first == with || answer.first == without));
  }
  CHECK(seen.contains(without));
}

}  // namespace
}  // namespace cisdex
