#pragma once

namespace cisdex {

/// The tables of a store's SQLite file. Rows keep their order by rowid.
inline constexpr const char* kSqlSchema = R"sql(
CREATE TABLE store (
  assembly TEXT NOT NULL, writer TEXT NOT NULL, shard INTEGER NOT NULL,
  shard_count INTEGER NOT NULL, fingerprint TEXT NOT NULL, steps_done INTEGER NOT NULL);
CREATE TABLE contigs (
  name TEXT NOT NULL, length INTEGER NOT NULL, md5 TEXT NOT NULL, snvs INTEGER NOT NULL,
  known INTEGER NOT NULL);
CREATE TABLE regions (contig INTEGER NOT NULL, start INTEGER NOT NULL, stop INTEGER NOT NULL);
CREATE TABLE tracks (
  name TEXT NOT NULL, kind TEXT NOT NULL, meaning TEXT NOT NULL, step_digit INTEGER NOT NULL,
  step_exponent INTEGER NOT NULL, context INTEGER NOT NULL, model_checksum TEXT NOT NULL,
  motifs TEXT NOT NULL, distribution BLOB NOT NULL);
CREATE TABLE parameters (track INTEGER NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL);
CREATE TABLE info_fields (key TEXT NOT NULL, type TEXT NOT NULL, description TEXT NOT NULL);
CREATE TABLE inputs (role TEXT NOT NULL, name TEXT NOT NULL, checksum TEXT NOT NULL);
CREATE TABLE files (
  name TEXT NOT NULL, content TEXT NOT NULL, owner INTEGER NOT NULL, first_index INTEGER NOT NULL,
  last_index INTEGER NOT NULL, size INTEGER NOT NULL, tail_checksum TEXT NOT NULL);
)sql";

}  // namespace cisdex
