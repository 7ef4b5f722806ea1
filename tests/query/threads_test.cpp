// Needs nothing but the query library, so that it can be built alone under ThreadSanitizer.

#include <thread>

#include "cisdex/cisdex.hpp"
#include "tests/support/catch.hpp"

namespace cisdex {
namespace {

constexpr const char* kStore = CISDEX_SOURCE_DIR "/tests/fixtures/format-1/store.cisdex";

std::string everything(const Store& store, const RowWriter& bulk, const RowWriter& detailed) {
  std::string text;
  Cursor cursor = store.cursor();
  bulk.append(cursor, store.region("chr20"), text);
  detailed.append(cursor, store.region("chr20:300-1200"), text);
  for (std::uint64_t id = 0; id < 3000; id += 50) {
    for (const Hit& hit : cursor.find(RsId{id})) detailed.append(hit, text);
  }
  return text;
}

TEST_CASE("Threads that start on a fresh store together read what one does alone") {
  const Access access = GENERATE(Access::kMapped, Access::kStreamed);
  const auto read_with = [&](std::size_t count) {
    const Store store = Store::open(kStore, access);
    const RowWriter bulk(store, Format::kTsv, {store.tracks(), true, false, {}});
    const RowWriter detailed(store, Format::kJsonLines, {store.tracks(), true, true, {"X"}});
    std::vector<std::string> texts(count);
    std::vector<std::jthread> threads;
    threads.reserve(count);
    for (std::string& text : texts) {
      threads.emplace_back([&] { text = everything(store, bulk, detailed); });
    }
    threads.clear();
    return texts;
  };
  const std::string alone = read_with(1)[0];
  REQUIRE(alone.size() > 100'000);
  for (int round = 0; round < 3; ++round) CHECK((read_with(8) == std::vector(8, alone)));
}

}  // namespace
}  // namespace cisdex
