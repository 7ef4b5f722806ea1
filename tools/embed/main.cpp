#include <cisdex/cisdex.hpp>
#include <iostream>

int main(int argc, char** argv) try {
  if (argc != 3) throw cisdex::UsageError("usage: example STORE TRACK");
  const auto store = cisdex::Store::open(argv[1]);  // shareable between threads
  const auto track = store.track(argv[2]);
  auto cursor = store.cursor();  // one per thread

  for (const auto& hit : cursor.find(cisdex::RsId::parse("rs376678365"))) {
    if (const std::optional<float> score = hit.score(track)) {
      std::cout << hit.ids() << " scores " << *score << '\n';
    }
  }

  const cisdex::Hit indel = cursor.find(store.variant("20:1000341:C:CAT"));
  std::cout << "the insertion is " << (indel.score(track) ? "stored" : "not stored") << '\n';

  int large = 0;
  for (const auto& hit : cursor.scan(store.region("chr20:1,000,000-1,010,000"))) {
    if (hit.percentile(track) >= 99.0F) ++large;
  }
  std::cout << large << " variants nearby are in the top 1%\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
