#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <set>

#include "builder/build/verify.hpp"
#include "builder/models/stored_models.hpp"
#include "builder/util/random.hpp"
#include "cisdex/cisdex.hpp"
#include "store/snapshot.hpp"
#include "tests/store/full_store.hpp"
#include "tests/support/catch.hpp"

namespace cisdex {
namespace {

namespace fs = std::filesystem;

constexpr Position kLength = 50'000;
/// Stands for an error that names the damaged file.
constexpr const char* kRefused = "refused";

const test::FullToy& toy() {
  static const test::FullToy built(kLength);
  static const std::string stores = built.build_full("s") + built.build("other");
  return built;
}

std::vector<std::string> files_of(const std::string& store) {
  // By size within a kind, since the rest of a name is random.
  std::set<std::tuple<std::string, std::uintmax_t, std::string>> sorted;
  for (const auto& entry : fs::directory_iterator(toy().path(store))) {
    const std::string name = entry.path().filename();
    sorted.emplace(name.substr(0, name.find('-')), entry.file_size(), fs::path(store) / name);
  }
  std::vector<std::string> names;
  names.reserve(sorted.size());
  for (const auto& file : sorted) names.push_back(std::get<2>(file));
  return names;
}

/// Puts a file back as it was.
struct Restore {
  explicit Restore(std::string file) : name(std::move(file)), bytes(toy().read(name)) {}
  Restore(const Restore&) = delete;
  ~Restore() { toy().write(name, bytes); }
  std::string name;
  std::string bytes;
};

/// Deletes the file in round 0. Later rounds cut it short, wipe a sector of it, or flip bits.
void damage(const std::string& name, int round, Random& random) {
  std::string bytes = toy().read(name);
  const std::size_t at = random.below(bytes.size());
  const auto flip = round % 2 == 0 ? 1 + random.below(255) : 1U << random.below(8);
  const auto changed = static_cast<char>(bytes[at] ^ flip);
  if (round % 10 == 2) std::fill_n(&bytes[at], std::min<std::size_t>(512, bytes.size() - at), '\0');
  bytes[at] = changed;
  if (round % 10 == 1) bytes.resize(round == 1 ? 0 : at);
  toy().write(name, bytes);
  if (round == 0) fs::remove(toy().path(name));
}

/// What `ask` says, or kRefused if it throws an Error that blames `file`.
std::string answer(const std::string& file, const std::function<std::string()>& ask) {
  try {
    return ask();
  } catch (const Error& error) {
    const std::string message = error.what();
    const bool names_it = message.find(fs::path(file).filename()) != std::string::npos &&
                          message.find("damaged") != std::string::npos;
    return names_it ? kRefused : message;
  }
}

/// The questions visit every block of positions. One cursor serves them all, so it must also be
/// right after it has thrown.
void ask_cursor(const Store& store, const std::string& file, std::vector<std::string>& answers) {
  std::vector<Column> columns = make_columns(store, {store.tracks(), false, true, {}});
  columns.insert(columns.end(), {id_column(), frequency_column()});
  const auto rows = [&](auto&& hits) {
    std::string text;
    for (const Hit& hit : hits) {
      text += std::to_string(hit.variant().position) + hit.variant().ref + hit.variant().alt;
      for (const Column& column : columns) column.append(hit, text += ' ');
    }
    return text;
  };
  Cursor cursor = store.cursor();
  const auto ask = [&](auto&& find) {
    answers.push_back(answer(file, [&] { return rows(find()); }));
  };
  ask([&] { return cursor.scan({1, 1490, 1491}); });
  for (Position at = 100; at < kLength; at += kBlockSize) {
    ask([&] { return cursor.scan({0, at, at + 1}); });
    ask([&] { return cursor.scan({0, at, at + 150}, Rows::kKnown); });
  }
  static const auto merges = test::rows_of(toy().read("merges.txt"));
  for (std::size_t i = 0; i < merges.size(); i += 101) {
    ask([&] { return cursor.find(RsId{std::stoull(merges[i][0])}); });
  }
}

void ask_models(Access access, const std::string& file, std::vector<std::string>& answers) {
  const StoredModels models(Snapshot::open(toy().path("s"), access));
  for (const std::size_t track : {0, 1}) {
    answers.push_back(answer(file, [&] {
      const std::string ref = toy().letters("chr1").substr(7100, 1);
      return std::to_string(models[track].score({0, 7100, ref, ref + "GT"}).value);
    }));
  }
}

/// Empty if the store is refused as a whole.
std::vector<std::string> ask_store(Access access, const std::string& file) {
  std::vector<std::string> answers;
  const std::string opened = answer(file, [&] {
    ask_cursor(Store::open(toy().path("s"), access), file, answers);
    ask_models(access, file, answers);
    return "opened";
  });
  REQUIRE(opened == (answers.empty() ? kRefused : "opened"));
  return answers;
}

const std::vector<std::string>& right_answers() {
  static const std::vector<std::string> answers = ask_store(Access::kMapped, "no file");
  return answers;
}

/// Checks every answer, and that verify blames `file`. Returns how many answers were still given.
std::size_t check_damaged(const std::string& file) {
  CAPTURE(file);
  std::size_t given = 0;
  for (const Access access : {Access::kMapped, Access::kStreamed}) {
    const std::vector<std::string> answers = ask_store(access, file);
    for (std::size_t i = 0; i < answers.size(); ++i) {
      if (answers[i] == kRefused) continue;
      if (answers[i] != right_answers()[i]) FAIL(answers[i] << "\nis not\n" << right_answers()[i]);
      ++given;
    }
  }
  const auto verify = [] {
    Reporter quiet;
    verify_files(*Snapshot::open(toy().path("s"), Access::kStreamed), quiet);
    return "passed";
  };
  REQUIRE(answer(file, verify) == kRefused);
  return given;
}

TEST_CASE("A damaged store gives the right answer or names the damage, and verify finds it") {
  const std::vector<std::string> files = files_of("s");
  for (const char* kind : {"bases", "known", "scores", "motifs", "context", "model", "rsids",
                           "merges", "catalog", "STORE"}) {
    CHECK_THAT(fmt::format("{}", fmt::join(files, " ")), mentions(std::string("s/") + kind));
  }
  REQUIRE(ask_store(Access::kStreamed, "no file") == right_answers());
  REQUIRE(std::ranges::count(right_answers(), "") < 10);

  Random random(1);
  const int rounds = 1000 / static_cast<int>(files.size()) + 1;
  int still_useful = 0;
  for (const std::string& file : files) {
    for (int round = 0; round < rounds; ++round) {
      CAPTURE(round);
      const Restore restore(file);
      damage(file, round, random);
      still_useful += check_damaged(file) > 0 ? 1 : 0;
    }
  }
  CHECK(still_useful > 500);  // damage in one file leaves the others readable
}

TEST_CASE("Files that are swapped, or come from another build, are noticed") {
  right_answers();
  toy().build_full("twin");  // the same inputs, so its files have the same sizes
  const std::vector<std::string> files = files_of("s");
  const std::vector<std::string> twins = files_of("twin");
  for (std::size_t i = 1; i < files.size(); ++i) {
    for (const std::string& source : {files[i - 1], twins.at(i), files_of("other").back()}) {
      const Restore restore(files[i]);
      toy().write(files[i], toy().read(source));
      check_damaged(files[i]);
    }
  }
  const Restore restore("s/STORE");
  toy().write("s/STORE", toy().read("twin/STORE"));
  check_damaged(twins.at(2));  // the catalog that this head names
}

TEST_CASE("The commands fail on damage, and keep no output") {
  for (const std::string& file : files_of("s")) {
    if (!file.starts_with("s/scores")) continue;
    const Restore restore(file);
    toy().write(file, std::string(restore.bytes).replace(20, 4, "oops"));
    for (const char* command : {"verify s", "query s chr1 -o rows.tsv"}) {
      const auto result = toy().run(std::string("cisdex ") + command);
      CHECK(result.status == 1);
      CHECK_THAT(result.err, mentions(file + ": the store is damaged"));
    }
    CHECK(toy().run("ls -a | grep rows.tsv").status == 1);
  }
}

TEST_CASE("Verify notices scores that pass their checksums but are not the model's") {
  Catalog catalog = Snapshot::open(toy().path("other"), Access::kMapped)->catalog();
  const auto verify = [&] {
    return verify_scores(std::make_shared<Snapshot>(toy().path("other"), catalog, Access::kMapped),
                         100);
  };
  CHECK(verify() > 100);
  ++catalog.tracks[0].step.exponent;
  CHECK_THROWS_WITH(verify(), mentions("but its model gives"));
}

TEST_CASE("A damaged model file is refused by name") {
  Random random(2);
  for (const char* file : {"a.model", "motifs.model"}) {
    for (int round = 0; round < 200; ++round) {
      CAPTURE(file, round);
      const Restore restore(file);
      damage(file, round, random);
      CHECK_THROWS_AS(TrainedModel::read(toy().path(file)), Error);
      CHECK_THROWS_WITH(TrainedModel::read(toy().path(file)), mentions(file));
    }
  }
}

}  // namespace
}  // namespace cisdex
