#include <thread>

#include "builder/util/random.hpp"
#include "cisdex/cisdex.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/toy.hpp"

namespace cisdex {
namespace {

const std::string& store_path() {
  static const test::Toy toy(60'000);
  static const std::string path = toy.build("store");
  return path;
}

struct Answers {
  std::vector<Variant> variants;
  std::vector<RsId> ids;
  std::vector<std::optional<float>> scores;
};

/// The known variants, shuffled, with the scores that a scan gives.
Answers scanned() {
  const Store store = Store::open(store_path());
  Cursor cursor = store.cursor();
  std::vector<Hit> hits;
  for (const Hit& hit : cursor.scan(store.region("chr1"), Rows::kKnown)) hits.push_back(hit);
  Random(1).shuffle(hits);
  Answers answers;
  for (const Hit& hit : hits) {
    answers.variants.push_back(hit.variant());
    answers.ids.push_back(RsId::parse(hit.ids().substr(0, hit.ids().find(';'))));
    answers.scores.push_back(hit.score(store.track("a")));
  }
  return answers;
}

TEST_CASE("Threads that share a store get the answers of a scan, one by one and in batches") {
  const Answers expected = scanned();
  REQUIRE(expected.variants.size() > 500);
  const Store store =
      Store::open(store_path(), GENERATE(Access::kMapped, Access::kStreamed, Access::kResident));
  std::vector<std::vector<std::optional<float>>> results(8);
  {
    std::vector<std::jthread> threads;
    for (std::size_t number = 0; number < results.size(); ++number) {
      threads.emplace_back([&, number] {
        const Track track = store.track("a");
        Cursor cursor = store.cursor();
        auto& scores = results[number];
        scores.resize(expected.scores.size());
        const auto keep = [&](std::size_t i, const Hit& hit) {
          if (hit.percentile(track)) scores[i] = hit.score(track);
        };
        if (number % 4 == 0) scores = cursor.scores(expected.variants, track);
        if (number % 4 == 1) cursor.find_each(expected.ids, keep);
        for (std::size_t i = 0; i < scores.size(); ++i) {
          if (number % 4 == 2) keep(i, cursor.find(expected.variants[i]));
          if (number % 4 == 3) keep(i, cursor.find(expected.ids[i]).at(0));
        }
      });
    }
  }
  for (const auto& scores : results) CHECK((scores == expected.scores));
}

TEST_CASE("A miss is a value, not an exception") {
  const Store store = Store::open(store_path());
  const Track track = store.track("a");
  Cursor cursor = store.cursor();
  CHECK(cursor.find(RsId{7}).empty());
  CHECK(cursor.find(Variant{9, 5, "A", "C"}).status() == Status::kUnknownContig);
  CHECK(cursor.find(Variant{0, 1 << 30, "A", "C"}).status() == Status::kOutsideContig);
  CHECK(cursor.find(Variant{0, 5000, "A", "C"}).status() == Status::kUnknownBase);
  CHECK_FALSE(cursor.find(Variant{0, -5, "A", "C"}).known());
  CHECK_FALSE(cursor.find(store.variant("1:2001:A:C")).score(track));
  CHECK(cursor.scan({9, 0, 100}).begin() == Scan::end());

  const Variant unstored = store.variant("1:2001:G:GTTTTTT");
  CHECK_FALSE(cursor.find(unstored).score(track));
  Cursor scoring = store.cursor([](Track, const Variant&) { return VariantScore{2, {}}; });
  CHECK(scoring.find(unstored).score(track).value() == Approx(2).epsilon(0.01));
  CHECK_THROWS_AS(cursor.find(unstored).score(Store::open(store_path()).track("a")), UsageError);
}

}  // namespace
}  // namespace cisdex
