#include <hwy/targets.h>
#include <rocksdb/db.h>

#include "builder/build/build.hpp"
#include "schema/checksum.hpp"
#include "store/space_reader.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace cisdex {
namespace {

constexpr const char* kFormat1 = CISDEX_SOURCE_DIR "/tests/fixtures/format-1";
constexpr const char* kModels = " --model *.model --peaks peaks.bed --open open.bed";

/// A workspace with a copy of the fixtures.
struct Fixtures : test::Workspace {
  Fixtures() { output(std::string("cp -r '") + kFormat1 + "'/* ."); }
};

TEST_CASE("A format-1 store gives its recorded answers") {
  const Fixtures here;
  CHECK(here.output("bash -e queries.txt") == here.read("answers.tsv"));
  CHECK_THAT(here.output("cisdex verify store.cisdex"), mentions("OK"));
}

TEST_CASE("Format-1 models give their recorded scores") {
  const Fixtures here;
  const auto recorded = test::rows_of(here.read("scores.tsv"));
  const auto scored =
      test::rows_of(here.output(std::string("cisdex score -r ref.fa known.vcf") + kModels));
  REQUIRE(scored.size() == recorded.size());
  for (std::size_t row = 0; row < scored.size(); row += 2) {  // every other ALT is symbolic
    for (std::size_t column = 6; column < 10; ++column) {
      CHECK(std::stod(scored[row].at(column)) ==
            Approx(std::stod(recorded[row].at(column))).epsilon(1e-4).margin(1e-7));
    }
  }
}

TEST_CASE("A store's tables make an ordinary RocksDB database") {
  const Fixtures here;
  const auto snapshot = Snapshot::open(here.path("store.cisdex"), Access::kStreamed);
  rocksdb::Options options;
  options.create_if_missing = true;
  std::unique_ptr<rocksdb::DB> database;
#if ROCKSDB_MAJOR >= 10
  REQUIRE(rocksdb::DB::Open(options, here.path("database"), &database).ok());
#else
  rocksdb::DB* opened = nullptr;
  REQUIRE(rocksdb::DB::Open(options, here.path("database"), &opened).ok());
  database.reset(opened);
#endif
  for (const FileRecord& file : snapshot->catalog().files) {
    REQUIRE(database->IngestExternalFile({here.path("store.cisdex/" + file.name)}, {}).ok());
    std::string value;
    REQUIRE(database->Get({}, Key(file.space, file.last).bytes(), &value).ok());
    CHECK((value == SpaceReader(*snapshot, file.space).get(file.last)));
  }
}

TEST_CASE("A newer format is refused by name") {
  const Fixtures here;
  const std::string head = "cisdex store, format 2\nanything\n";
  here.write("store.cisdex/STORE", head + hex(checksum(head)) + '\n');
  CHECK_THAT(here.run("cisdex info store.cisdex").err,
             mentions("store format 2") && mentions("upgrade"));

  std::string model = "cisdex model\n";
  ByteWriter out(model);
  out.fixed<std::uint32_t>(2);
  out.fixed(checksum(model));
  here.write("new.model", model);
  CHECK_THAT(here.run("cisdex score -r ref.fa known.vcf --model new.model").err,
             mentions("model format 2") && mentions("upgrade"));
}

TEST_CASE("Every SIMD target, and none, stores the same codes") {
  const Fixtures here;
  BuildRequest request;
  request.store = here.path("rebuilt");
  request.force = true;
  request.reference = here.path("ref.fa");
  request.known.variants = {here.path("known.vcf")};
  request.tracks.context.peaks = here.path("peaks.bed");
  for (const char* kind : {"impact", "circuit", "deltasvm", "kmerforest"}) {
    request.tracks.models.push_back(here.path(kind) + ".model");
  }
  Reporter silent;
  std::vector<std::string> answers;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    build_store(request, silent);
    answers.push_back(here.output("cisdex query rebuilt chr20 --motifs | md5sum"));
  }
  hwy::SetSupportedTargetsForTest(0);
  CHECK(answers == std::vector(answers.size(), answers.at(0)));
}

}  // namespace
}  // namespace cisdex
