#pragma once

#include <string>
#include <string_view>

#include "schema/catalog.hpp"

namespace cisdex {

/// The bytes of an SQLite database file that holds `catalog`.
std::string to_sqlite(const Catalog& catalog);

/// Reads such bytes in place, so SQLite never opens or locks a file. Throws CorruptError.
Catalog from_sqlite(std::string_view bytes);

}  // namespace cisdex
