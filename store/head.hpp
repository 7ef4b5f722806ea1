#pragma once

// A store is a directory of immutable files. A small head file names the catalog, which lists the
// rest, so replacing the head changes the whole store at once.

#include <optional>
#include <string>

#include "schema/catalog.hpp"

namespace cisdex {

/// The head that readers follow.
inline constexpr const char* kPublished = "STORE";
/// The head of work in progress.
inline constexpr const char* kUnfinished = "UNFINISHED";

struct Head {
  std::string catalog_name;  ///< Empty in an unfinished store that has no checkpoint yet.
  std::string catalog_checksum;

  /// nullopt if there is no such file. Throws CorruptError, or InputError for a newer format.
  static std::optional<Head> read(const std::string& directory, const char* name);
  /// The published head; throws an error that says why there is none.
  static Head published(const std::string& directory);
  std::string text() const;

  /// Throws CorruptError.
  Catalog catalog(const std::string& directory) const;

  friend bool operator==(const Head&, const Head&) = default;
};

/// Throws a CorruptError that names a store's file and what is wrong with it.
[[noreturn]] void throw_damaged(std::string_view path, std::string_view cause);

/// A fresh name for a store's file, from a label and an extension.
std::string new_file_name(std::string_view label, std::string_view extension);
/// Whether new_file_name() could have made it. No other file is ever deleted.
bool is_store_file_name(std::string_view name);

}  // namespace cisdex
