#include <fmt/format.h>

#include <chrono>

#include "builder/util/random.hpp"
#include "store/store_writer.hpp"
#include "tests/store/full_store.hpp"
#include "tests/support/catch.hpp"

namespace cisdex {
namespace {

const test::FullToy& toy() {
  static const test::FullToy built(20'000);
  static const std::string ready = built.output(R"(samtools faidx ref.fa
    build="cisdex build -r ref.fa --variants known.vcf --model"
    $build a.model b.model -o old
    for i in 1 2; do $build b.model --shard $i/2 -o shard$i; done; mkdir disk)");
  return built;
}

/// A command that writes the store disk/w.
struct Change {
  std::string command;
  bool of_old_store = true;

  std::string setup() const {
    return of_old_store ? "rm -rf disk/w; cp -r old disk/w" : "rm -rf disk/w";
  }
};

const std::vector<Change> kChanges = {
    {"cisdex build -r ref.fa --model a.model --variants known.vcf --merges merges.txt -o disk/w",
     false},
    {"cisdex build -r ref.fa --model b.model --variants known.vcf -o disk/w --force"},
    {"cisdex merge shard1 shard2 -o disk/w", false},
    {"cisdex merge shard1 shard2 -o disk/w --force"},
    {"cisdex add disk/w --model motifs.model --peaks peaks.bed"},
    {"cisdex remove disk/w a"},
    {"cisdex import disk/w scores.tsv"},
    {"cisdex import disk/w scores.tsv -r ref.fa", false},
};

/// What a change does when nothing gets in its way.
class Outcome {
 public:
  explicit Outcome(Change change) : change_(std::move(change)) {
    toy().output(change_.setup());
    before_ = answers();
    const auto start = std::chrono::steady_clock::now();
    toy().output(change_.command);
    seconds_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    after_ = answers();
    files_ = toy().output(kCountFiles);
    REQUIRE(after_.size() == 16);
    REQUIRE(after_ != before_);
  }

  double seconds() const { return seconds_; }
  bool reached() const { return answers() == after_; }

  /// The store is as it was, and a rerun finishes the change and leaves no stray file.
  void check_recovery() const {
    if (const std::string now = answers(); now != before_) {
      REQUIRE_FALSE(change_.of_old_store);
      REQUIRE_THAT(now, mentions("unfinished"));
    }
    REQUIRE(toy().output(change_.command + "; " + kCountFiles) == files_);
    REQUIRE(reached());
  }

 private:
  static constexpr const char* kCountFiles = "ls -A disk/w | wc -l";
  static std::string answers() { return test::answers_of(toy().path("disk/w")); }

  Change change_;
  std::string before_;
  std::string after_;
  std::string files_;
  double seconds_ = 0;
};

TEST_CASE("A writer that is killed at any moment leaves the old store or the new one") {
  Random random(1);
  for (const Change& change : kChanges) {
    const Outcome outcome(change);
    double latest = outcome.seconds();
    for (int kills = 0; kills < 13;) {
      const double delay = 1e-4 + random.uniform() * latest;
      CAPTURE(change.command, delay);
      const int status =
          toy()
              .run(fmt::format("{}; timeout --foreground --preserve-status -s KILL {:.4f} {}",
                               change.setup(), delay, change.command))
              .status;
      if (status == 0) {
        latest *= 0.9;  // it finished first
        continue;
      }
      REQUIRE(status == 128 + 9);
      ++kills;
      if (!outcome.reached()) outcome.check_recovery();
    }
  }
}

TEST_CASE("A write that fails is an error, and leaves the old store") {
  for (const Change& change : kChanges) {
    const Outcome outcome(change);
    for (const int kilobytes : {0, 1, 5, 30}) {
      CAPTURE(change.command, kilobytes);
      const auto result = toy().run(fmt::format("{}; (ulimit -f {}; {}) 2>&1 | cat", change.setup(),
                                                kilobytes, change.command));
      REQUIRE(result.status == 1);
      CHECK_THAT(result.out, mentions("File too large"));
      outcome.check_recovery();
    }
  }
}

TEST_CASE("A disk that fills up is an error, and leaves the old store") {
  const std::string mount = "mount -t tmpfs -o size=8m none disk";
  if (toy().run("unshare -rm " + mount).status != 0) {
    WARN("skipped: this system does not let the test mount a small disk of its own");
    return;
  }
  for (const Change& change : kChanges) {
    const Outcome outcome(change);
    for (const int kilobytes : {0, 12, 36, 120}) {
      CAPTURE(change.command, kilobytes);
      toy().write("full.sh", fmt::format(R"({}; {}
        head -c {}K /dev/zero > disk/room; cat /dev/zero > disk/filler 2>/dev/null || rm disk/room
        status=0; {} || status=$?
        mkdir left; cp -r disk/w left || true; exit $status)",
                                         mount, change.setup(), kilobytes, change.command));
      const auto result = toy().run("unshare -rm bash -e full.sh");
      toy().output("rm -r disk; mv left disk");
      if (result.status == 0 && kilobytes > 0) {
        REQUIRE(outcome.reached());
        continue;
      }
      REQUIRE(result.status == 1);
      CHECK_THAT(result.err, mentions("No space left") || mentions("disk space"));
      outcome.check_recovery();
    }
  }
  const auto result = toy().run("unshare -rm bash -ec '" + mount + R"(
    zcat $0/reference.fa.gz > big.fa; mount -o remount,size=1m disk
    cisdex build -r big.fa --peaks $0/peaks.bed.gz -o disk/w || ls -A disk' $EXAMPLE)");
  CHECK_THAT(result.err, mentions("GB of disk space") && !mentions("training"));
  CHECK(result.out.empty());
}

TEST_CASE("Two writers cannot mix") {
  toy().output(Change{}.setup());
  const std::string before = test::answers_of(toy().path("disk/w"));
  {
    const StoreWriter first(toy().path("disk/w"), StoreWriter::Mode::kChange);
    for (const Change& change : kChanges) {
      const auto result = toy().run(change.command);
      CHECK(result.status == 1);
      CHECK_THAT(result.err, mentions("another cisdex is writing"));
    }
    CHECK(test::answers_of(toy().path("disk/w")) == before);
  }
  // Of those that race, each either adds its track or fails.
  const std::string added = toy().output(R"(for i in 1 2 3 4 5 6 7 8; do
    (sleep 0.0$i; cisdex add disk/w --model a.model --prefix p$i && echo p${i}a) & done | sort)");
  CHECK_FALSE(added.empty());
  CHECK(toy().output("cisdex verify disk/w >&2; cisdex query disk/w chr2:1-1 | sed -n 1p | cut "
                     "-f9- | tr '\\t' '\\n' | sort") == added);
}

TEST_CASE("Only --force replaces a store, and nothing replaces anything else") {
  toy().output(R"(mkdir -p photos/2020 shop; echo x | tee photos/2020/a.jpg shop/STORE > note
    cp -r old mine; echo x > mine/README)");
  const std::string list = "find photos shop note old -type f | sort | xargs md5sum";
  const std::string before = toy().output(list);
  for (const std::string command :
       {"cisdex build -r ref.fa --model b.model -o {}", "cisdex merge shard1 shard2 -o {}",
        "cisdex import -r ref.fa {} scores.tsv"}) {
    const auto run = [&](const std::string& to) {
      return toy().run(fmt::format(fmt::runtime(command), to));
    };
    CAPTURE(command);
    CHECK_THAT(run("old").err, mentions("use --force"));
    for (const std::string other : {"photos", "shop", "note", "."}) {
      CHECK_THAT(run(other + " --force").err, mentions("not a cisdex store"));
    }
    CHECK(run("mine --force").status == 0);
  }
  CHECK(toy().output(list) == before);
  CHECK(toy().read("mine/README") == "x\n");
}

}  // namespace
}  // namespace cisdex
