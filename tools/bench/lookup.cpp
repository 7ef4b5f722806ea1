// Times the query library, and htslib and SQLite doing the same jobs. Prints "name seconds" lines,
// each the time of one operation.
//
//   bench_lookup [--resident] STORE TRACKS VARIANTS [TABLE.tsv.gz [RSIDS.sqlite]]
//
// VARIANTS has a variant and an rsID (or ".") on each line, in random order. TABLE is the store's
// rows under tabix; RSIDS has a table rsids(id INTEGER PRIMARY KEY, contig, position).

#include <fmt/format.h>
#include <htslib/kstring.h>
#include <htslib/tbx.h>
#include <sqlite3.h>

#include <chrono>
#include <iostream>
#include <thread>

#include "builder/io/text_file.hpp"
#include "cisdex/cisdex.hpp"

namespace cisdex {
namespace {

constexpr std::size_t kPeerLookups = 1000;

template <typename Work>
double seconds(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

template <typename Work>
void report(std::string_view name, std::size_t operations, Work work) {
  fmt::print("{} {}\n", name, seconds(work) / static_cast<double>(operations));
}

/// The bgzipped table, read as a program that embeds htslib would.
class Tabix {
 public:
  explicit Tabix(const std::string& path)
      : file_(hts_open(path.c_str(), "r")), index_(tbx_index_load(path.c_str())) {
    if (!file_ || !index_) throw IoError(path + ": cannot open it with its index");
  }
  Tabix(const Tabix&) = delete;
  ~Tabix() { ks_free(&line_); }

  /// The sum of the scores in the rows at a position that have this ALT, or else this ID.
  double scores(const char* contig, Position position, std::string_view alt, std::string_view id) {
    const Owned<hts_itr_t, hts_itr_destroy> rows(
        tbx_itr_queryi(index_.get(), tbx_name2id(index_.get(), contig), position, position + 1));
    double sum = 0;
    while (rows && tbx_itr_next(file_.get(), index_.get(), rows.get(), &line_) >= 0) {
      const auto fields = split({line_.s, line_.l}, '\t');
      if (fields[3] != alt && fields[4] != id) continue;
      for (std::size_t i = 6; i < fields.size(); ++i) sum += parse_number(fields[i]).value_or(0);
    }
    return sum;
  }

 private:
  Owned<htsFile, hts_close> file_;
  Owned<tbx_t, tbx_destroy> index_;
  kstring_t line_ = KS_INITIALIZE;
};

struct Lookups {
  Store store;
  std::vector<Track> tracks;
  std::vector<Variant> variants;
  std::vector<RsId> ids;

  double scores(const Hit& hit) const {
    double sum = 0;
    for (const Track track : tracks) sum += hit.score(track).value_or(0);
    return sum;
  }
  double by_variant(std::size_t count) const {
    Cursor cursor = store.cursor();
    double sum = 0;
    for (std::size_t i = 0; i < count; ++i) sum += scores(cursor.find(variants[i]));
    return sum;
  }
  double by_id(std::size_t count) const {
    Cursor cursor = store.cursor();
    double sum = 0;
    for (std::size_t i = 0; i < count; ++i) {
      for (const Hit& hit : cursor.find(ids[i])) sum += scores(hit);
    }
    return sum;
  }
};

void require_same(double ours, double peer) {
  if (std::abs(ours - peer) > 1e-3) throw Error(fmt::format("we got {}, the peer {}", ours, peer));
}

void time_library(const Lookups& lookups) {
  const std::size_t count = lookups.variants.size();
  // The first pass reads each block through RocksDB and checks it; later ones find it remembered.
  report("variant_first", count, [&] { lookups.by_variant(count); });
  report("variant", 3 * count, [&] {
    for (int pass = 0; pass < 3; ++pass) lookups.by_variant(count);
  });
  report("variant_two_threads", 6 * count, [&] {
    const auto work = [&] {
      for (int pass = 0; pass < 3; ++pass) lookups.by_variant(count);
    };
    const std::jthread other(work);
    work();
  });
  report("batch", count, [&] {
    lookups.store.cursor().find_each(lookups.variants,
                                     [&](std::size_t, const Hit& hit) { lookups.scores(hit); });
  });
  const Variant& first = lookups.variants[0];
  std::size_t rows = 0;
  const double scanning = seconds([&] {
    Cursor cursor = lookups.store.cursor();
    for (const Hit& hit : cursor.scan({first.contig, first.position, first.position + 1'000'000})) {
      lookups.scores(hit);
      ++rows;
    }
  });
  fmt::print("scan {}\n", scanning / static_cast<double>(rows));
  if (lookups.ids.empty()) return;
  report("rsid_first", lookups.ids.size(), [&] { lookups.by_id(lookups.ids.size()); });
  report("rsid", lookups.ids.size(), [&] { lookups.by_id(lookups.ids.size()); });
}

void time_tabix(const Lookups& lookups, Tabix& table) {
  const std::size_t count = std::min(kPeerLookups, lookups.variants.size());
  double sum = 0;
  report("htslib", count, [&] {
    for (const Variant& v : std::span(lookups.variants).first(count)) {
      sum += table.scores(lookups.store.contigs()[v.contig].name.c_str(), v.position, v.alt, "");
    }
  });
  require_same(lookups.by_variant(count), sum);
}

void time_sqlite(const Lookups& lookups, Tabix& table, const char* path) {
  sqlite3* opened = nullptr;
  sqlite3_stmt* prepared = nullptr;
  sqlite3_open_v2(path, &opened, SQLITE_OPEN_READONLY, nullptr);
  const Owned<sqlite3, sqlite3_close> database(opened);
  sqlite3_prepare_v2(opened, "SELECT contig, position FROM rsids WHERE id = ?", -1, &prepared,
                     nullptr);
  const Owned<sqlite3_stmt, sqlite3_finalize> select(prepared);
  if (!select) throw IoError(sqlite3_errmsg(opened));
  const std::size_t count = std::min(kPeerLookups, lookups.ids.size());
  double sum = 0;
  report("sqlite_tabix", count, [&] {
    for (const RsId id : std::span(lookups.ids).first(count)) {
      sqlite3_bind_int64(prepared, 1, static_cast<sqlite3_int64>(id.number));
      while (sqlite3_step(prepared) == SQLITE_ROW) {
        sum += table.scores(reinterpret_cast<const char*>(sqlite3_column_text(prepared, 0)),
                            sqlite3_column_int64(prepared, 1) - 1, "", id.text());
      }
      sqlite3_reset(prepared);
    }
  });
  require_same(lookups.by_id(count), sum);
}

void run(std::span<char*> arguments) {
  const bool resident = !arguments.empty() && arguments[0] == std::string_view("--resident");
  if (resident) arguments = arguments.subspan(1);
  if (arguments.size() < 3) {
    throw UsageError("usage: bench_lookup [--resident] STORE TRACKS VARIANTS [TABLE [RSIDS]]");
  }
  const Access access = resident ? Access::kResident : Access::kMapped;
  std::optional<Store> store;
  report("open", 1, [&] { store = Store::open(arguments[0], access); });
  Lookups lookups{store.value(), {}, {}, {}};
  for (const auto name : split(arguments[1], ','))
    lookups.tracks.push_back(lookups.store.track(name));
  TextFile list(arguments[2]);
  for (std::string_view line; list.next(line);) {
    lookups.variants.push_back(lookups.store.variant(take_until(line, '\t')));
    if (const auto id = RsId::try_parse(line)) lookups.ids.push_back(*id);
  }
  time_library(lookups);
  if (arguments.size() == 3) return;
  Tabix table(arguments[3]);
  time_tabix(lookups, table);
  if (arguments.size() > 4) time_sqlite(lookups, table, arguments[4]);
}

}  // namespace
}  // namespace cisdex

int main(int argc, char** argv) try {
  cisdex::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
