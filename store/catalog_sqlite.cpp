#include "store/catalog_sqlite.hpp"

#include <utility>

#include "schema/bytes.hpp"
#include "schema/sql.hpp"
#include "store/sqlite.hpp"

namespace cisdex {
namespace {

using sqlite::Database;
using sqlite::Statement;

void write_genome(const Database& database, const Catalog& catalog) {
  Statement(database, "INSERT INTO store VALUES (?,?,?,?,?,?)")
      .run(catalog.contigs.assembly(), catalog.writer, catalog.shard, catalog.shard_count,
           catalog.fingerprint, catalog.steps_done);
  Statement contigs(database, "INSERT INTO contigs VALUES (?,?,?,?,?)");
  for (ContigId id = 0; id < catalog.contigs.size(); ++id) {
    const ContigSummary& summary = catalog.summaries.at(id);
    contigs.run(catalog.contigs[id].name, catalog.contigs[id].length, summary.md5, summary.snvs,
                summary.known);
  }
  Statement regions(database, "INSERT INTO regions VALUES (?,?,?)");
  for (const Region& r : catalog.built.list()) regions.run(r.contig, r.begin, r.end);
}

void read_genome(const Database& database, Catalog& catalog) {
  std::string assembly;
  ByteReader::require(Statement(database, "SELECT * FROM store")
                          .next(assembly, catalog.writer, catalog.shard, catalog.shard_count,
                                catalog.fingerprint, catalog.steps_done));
  std::vector<Contig> contigs;
  Statement rows(database, "SELECT * FROM contigs ORDER BY rowid");
  Contig contig;
  for (ContigSummary s; rows.next(contig.name, contig.length, s.md5, s.snvs, s.known);) {
    contigs.push_back(contig);
    catalog.summaries.push_back(s);
  }
  catalog.contigs = Contigs(std::move(contigs), assembly);

  std::vector<Region> built;
  Statement regions(database, "SELECT * FROM regions");
  for (Region r; regions.next(r.contig, r.begin, r.end); built.push_back(r)) {
    ByteReader::require(r.contig < catalog.contigs.size() && r.begin >= 0 &&
                        r.end <= catalog.contigs[r.contig].length);
  }
  catalog.built = RegionSet(std::move(built));
}

void write_tracks(const Database& database, const Catalog& catalog) {
  Statement tracks(database, "INSERT INTO tracks VALUES (?,?,?,?,?,?,?,?,?)");
  Statement parameters(database, "INSERT INTO parameters VALUES (?,?,?)");
  for (std::size_t index = 0; index < catalog.tracks.size(); ++index) {
    const TrackRecord& t = catalog.tracks[index];
    tracks.run(t.name, t.kind, t.meaning, t.step.digits, t.step.exponent, t.context,
               t.model_checksum, t.motifs, sqlite::Blob{t.distribution});
    for (const auto& [name, value] : t.parameters) parameters.run(index, name, value);
  }
}

void read_tracks(const Database& database, Catalog& catalog) {
  Statement tracks(database, "SELECT * FROM tracks ORDER BY rowid");
  for (TrackRecord t; tracks.next(t.name, t.kind, t.meaning, t.step.digits, t.step.exponent,
                                  t.context, t.model_checksum, t.motifs, t.distribution);) {
    catalog.tracks.push_back(std::exchange(t, {}));
  }
  Statement parameters(database, "SELECT * FROM parameters");
  std::size_t index = 0;
  for (std::string name, value; parameters.next(index, name, value);) {
    ByteReader::require(index < catalog.tracks.size());
    catalog.tracks[index].parameters[name] = value;
  }
}

void write_lists(const Database& database, const Catalog& catalog) {
  Statement fields(database, "INSERT INTO info_fields VALUES (?,?,?)");
  for (const InfoField& f : catalog.info_fields) fields.run(f.key, f.type, f.description);
  Statement inputs(database, "INSERT INTO inputs VALUES (?,?,?)");
  for (const InputFile& i : catalog.inputs) inputs.run(i.role, i.name, i.checksum);
  Statement files(database, "INSERT INTO files VALUES (?,?,?,?,?,?,?)");
  for (const FileRecord& f : catalog.files) {
    files.run(f.name, std::string{static_cast<char>(f.space.content)}, f.space.owner, f.first,
              f.last, f.size, f.tail_checksum);
  }
}

void read_lists(const Database& database, Catalog& catalog) {
  Statement fields(database, "SELECT * FROM info_fields ORDER BY rowid");
  for (InfoField f; fields.next(f.key, f.type, f.description);) catalog.info_fields.push_back(f);
  Statement inputs(database, "SELECT * FROM inputs ORDER BY rowid");
  for (InputFile i; inputs.next(i.role, i.name, i.checksum);) catalog.inputs.push_back(i);
  Statement files(database, "SELECT * FROM files ORDER BY rowid");
  std::string content;
  for (FileRecord f;
       files.next(f.name, content, f.space.owner, f.first, f.last, f.size, f.tail_checksum);) {
    ByteReader::require(content.size() == 1 && f.name.find('/') == std::string::npos);
    f.space.content = static_cast<Content>(content[0]);
    catalog.files.push_back(f);
  }
}

}  // namespace

std::string to_sqlite(const Catalog& catalog) {
  const Database database;
  database.execute(kSqlSchema);
  database.execute("BEGIN");
  write_genome(database, catalog);
  write_tracks(database, catalog);
  write_lists(database, catalog);
  database.execute("COMMIT");
  sqlite3_int64 size = 0;
  const std::unique_ptr<unsigned char, decltype(&sqlite3_free)> bytes(
      sqlite3_serialize(database.get(), "main", &size, 0), sqlite3_free);
  if (!bytes) throw std::bad_alloc();
  return {bytes.get(), bytes.get() + size};
}

Catalog from_sqlite(std::string_view bytes) {
  const Database database;
  // SQLITE_DESERIALIZE_READONLY keeps SQLite from writing through the pointer.
  auto* data = reinterpret_cast<unsigned char*>(const_cast<char*>(bytes.data()));
  database.check(sqlite3_deserialize(database.get(), "main", data, std::ssize(bytes),
                                     std::ssize(bytes), SQLITE_DESERIALIZE_READONLY));
  Catalog catalog;
  read_genome(database, catalog);
  read_tracks(database, catalog);
  read_lists(database, catalog);
  return catalog;
}

}  // namespace cisdex
