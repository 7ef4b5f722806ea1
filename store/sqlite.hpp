#pragma once

// Just enough of SQLite for the catalog. Values are always bound, never spliced into SQL.

#include <sqlite3.h>

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include "cisdex/error.hpp"

namespace cisdex::sqlite {

struct Blob {
  std::string_view bytes;
};

/// A database in memory.
class Database {
 public:
  Database() {
    sqlite3* handle = nullptr;
    const int status =
        sqlite3_open_v2(":memory:", &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    handle_.reset(handle);
    check(status);
  }

  sqlite3* get() const { return handle_.get(); }
  void execute(const char* sql) const {
    check(sqlite3_exec(get(), sql, nullptr, nullptr, nullptr));
  }
  int check(int status) const {
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return status;
    throw CorruptError(std::string("SQLite: ") + sqlite3_errmsg(get()));
  }

 private:
  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> handle_{nullptr, sqlite3_close};
};

class Statement {
 public:
  Statement(const Database& database, const char* sql) : database_(database) {
    sqlite3_stmt* handle = nullptr;
    database.check(sqlite3_prepare_v2(database.get(), sql, -1, &handle, nullptr));
    handle_.reset(handle);
  }

  /// Runs the statement with one value for each `?`.
  template <typename... Values>
  void run(const Values&... values) {
    int column = 0;
    (database_.check(bind(++column, values)), ...);
    database_.check(sqlite3_step(handle_.get()));
    sqlite3_reset(handle_.get());
  }

  /// Reads the next row into `targets`; false after the last.
  template <typename... Targets>
  bool next(Targets&... targets) {
    if (database_.check(sqlite3_step(handle_.get())) != SQLITE_ROW) return false;
    int column = 0;
    (read(column++, targets), ...);
    return true;
  }

 private:
  template <typename T>
  int bind(int column, const T& value) {
    if constexpr (std::is_integral_v<T>) {
      return sqlite3_bind_int64(handle_.get(), column, static_cast<sqlite3_int64>(value));
    } else if constexpr (std::is_same_v<T, Blob>) {
      return sqlite3_bind_blob64(handle_.get(), column, value.bytes.data(), value.bytes.size(),
                                 SQLITE_STATIC);
    } else {
      return sqlite3_bind_text64(handle_.get(), column, value.data(), value.size(), SQLITE_STATIC,
                                 SQLITE_UTF8);
    }
  }

  template <typename T>
  void read(int column, T& target) {
    if constexpr (std::is_integral_v<T>) {
      target = static_cast<T>(sqlite3_column_int64(handle_.get(), column));
    } else {
      const auto* bytes = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column));
      target.assign(bytes, bytes + sqlite3_column_bytes(handle_.get(), column));
    }
  }

  const Database& database_;
  std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> handle_{nullptr, sqlite3_finalize};
};

}  // namespace cisdex::sqlite
