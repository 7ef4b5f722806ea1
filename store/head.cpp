#include "store/head.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <random>

#include "cisdex/error.hpp"
#include "schema/checksum.hpp"
#include "schema/file.hpp"
#include "schema/text.hpp"
#include "store/catalog_sqlite.hpp"

namespace cisdex {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFirstLine = "cisdex store, format ";
constexpr std::size_t kHexDigits = 16;

/// Whether it holds no more than a writer leaves before its first head is in place.
bool is_just_begun(const std::string& directory) {
  std::error_code unreadable;
  const fs::directory_iterator entries(directory, unreadable);
  return !unreadable && std::all_of(begin(entries), end(entries), [](const auto& entry) {
    return entry.path().extension() == ".head";
  });
}

}  // namespace

void throw_damaged(std::string_view path, std::string_view cause) {
  throw CorruptError(fmt::format("{}: the store is damaged: {}", path, cause));
}

std::string Head::text() const {
  const std::string body =
      fmt::format("{}{}\n{}\n{}\n", kFirstLine, kStoreFormat, catalog_name, catalog_checksum);
  return body + hex(checksum(body)) + '\n';
}

std::optional<Head> Head::read(const std::string& directory, const char* name) {
  const std::string path = directory + '/' + name;
  if (!file_exists(path)) return std::nullopt;
  std::string text(4096, '\0');
  text.resize(File::open(path).read_at(0, text));
  // Every format keeps the first line and the closing checksum.
  std::string_view body(text.data(), text.size() - std::min(text.size(), kHexDigits + 1));
  if (!body.starts_with(kFirstLine) || text.substr(body.size()) != hex(checksum(body)) + '\n') {
    throw_damaged(path, "its checksum does not match");
  }
  const std::string_view format = take_until(body, '\n').substr(kFirstLine.size());
  if (parse_integer(format) != kStoreFormat) {
    throw InputError(
        fmt::format("{}: has store format {}, but this cisdex reads up to {}; upgrade it",
                    directory, format, kStoreFormat));
  }
  return Head{std::string(take_until(body, '\n')), std::string(take_until(body, '\n'))};
}

Head Head::published(const std::string& directory) {
  if (!file_exists(directory)) throw InputError(directory + ": no such store");
  if (!fs::is_directory(directory)) {
    throw InputError(directory + ": is a file, but a cisdex store is a directory");
  }
  if (auto head = read(directory, kPublished)) return *head;
  if (file_exists(fs::path(directory) / kUnfinished) || is_just_begun(directory)) {
    throw InputError(directory + ": the build is unfinished; run the same command to continue it");
  }
  throw InputError(fmt::format("{}: is not a cisdex store, or is damaged: its {} file is missing",
                               directory, kPublished));
}

Catalog Head::catalog(const std::string& directory) const {
  const std::string path = directory + '/' + catalog_name;
  if (!file_exists(path)) throw_damaged(path, "the file is missing");
  const std::string bytes = File::open(path).read_all();
  if (hex(checksum(bytes)) != catalog_checksum) throw_damaged(path, "its checksum does not match");
  return from_sqlite(bytes);
}

std::string new_file_name(std::string_view label, std::string_view extension) {
  std::random_device device;
  return fmt::format("{}-{}{}", label, hex(std::uint64_t{device()} << 32 | device()), extension);
}

bool is_store_file_name(std::string_view name) {
  const std::string_view stem = take_until(name, '.');
  return (name == "sst" || name == "sqlite" || name == "head") && stem.size() > kHexDigits &&
         stem.find_last_not_of("0123456789abcdef") == stem.size() - kHexDigits - 1;
}

}  // namespace cisdex
