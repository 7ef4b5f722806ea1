#include "store/store_writer.hpp"

#include <fmt/format.h>
#include <sys/file.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "cisdex/error.hpp"
#include "schema/checksum.hpp"
#include "store/catalog_sqlite.hpp"
#include "store/head.hpp"
#include "store/snapshot.hpp"

namespace cisdex {
namespace {

namespace fs = std::filesystem;

/// Whether the directory holds nothing but what cisdex writes, or at least a sound head.
bool belongs_to_cisdex(const std::string& directory) {
  bool foreign = false;
  bool any_data = false;
  bool any_head = false;
  for (const fs::directory_entry& entry : fs::directory_iterator(directory)) {
    const std::string name = entry.path().filename();
    const bool head = name == kPublished || name == kUnfinished;
    any_head |= head;
    any_data |= is_store_file_name(name);
    foreign |= !head && !is_store_file_name(name);
  }
  if (!foreign && (any_data || !any_head)) return true;
  try {
    return Head::read(directory, kPublished) || Head::read(directory, kUnfinished);
  } catch (const CorruptError&) {
    return false;
  }
}

/// Returns whether it made the directory.
bool prepare(const std::string& directory, StoreWriter::Mode mode) {
  if (mode == StoreWriter::Mode::kChange) Head::published(directory);
  if (fs::exists(directory) && (!fs::is_directory(directory) || !belongs_to_cisdex(directory))) {
    throw InputError(directory + ": exists and is not a cisdex store, so even --force leaves it");
  }
  std::error_code error;
  const bool created = fs::create_directories(directory, error);
  if (error) throw IoError(fmt::format("{}: cannot create: {}", directory, error.message()));
  return created;
}

void write_durably(const std::string& path, std::string_view bytes) {
  const File file = File::create(path);
  file.write(bytes);
  file.sync();
}

}  // namespace

StoreWriter::StoreWriter(std::string directory, Mode mode)
    : directory_(std::move(directory)),
      created_(prepare(directory_, mode)),
      lock_(File::open(directory_)) {
  if (::flock(lock_.descriptor(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) throw_io_error(directory_, "lock");
    throw InputError(directory_ + ": another cisdex is writing this store");
  }
  if (mode == Mode::kCreate && fs::exists(fs::path(directory_) / kPublished)) {
    throw InputError(directory_ + ": already exists; use --force to replace it");
  }
  remove_unlisted_files();
  if (!fs::exists(fs::path(directory_) / kUnfinished)) write_head(kUnfinished, nullptr);
}

StoreWriter::~StoreWriter() {
  try {
    if (!last_checkpoint()) fs::remove(fs::path(directory_) / kUnfinished);
    remove_unlisted_files();
    if (created_ && fs::is_empty(directory_)) fs::remove(directory_);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the next writer tidies up
  }
}

void StoreWriter::require_space(double bytes) const {
  const auto available = static_cast<double>(fs::space(directory_).available);
  if (bytes <= available) return;
  throw IoError(fmt::format("{}: needs about {:.3g} GB of disk space, but only {:.3g} GB is free",
                            directory_, bytes / 1e9, available / 1e9));
}

std::optional<Catalog> StoreWriter::last_checkpoint() const {
  try {
    const auto head = Head::read(directory_, kUnfinished);
    if (!head || head->catalog_name.empty()) return std::nullopt;
    return Snapshot(directory_, head->catalog(directory_), Access::kStreamed).catalog();
  } catch (const CorruptError&) {
    return std::nullopt;
  }
}

void StoreWriter::checkpoint(const Catalog& catalog) {
  write_head(kUnfinished, &catalog);
  remove_unlisted_files();
}

void StoreWriter::discard_checkpoint() {
  write_head(kUnfinished, nullptr);
  remove_unlisted_files();
}

void StoreWriter::publish(Catalog catalog) {
  catalog.writer = "cisdex " CISDEX_VERSION;
  catalog.fingerprint.clear();
  catalog.steps_done = 0;
  write_head(kPublished, &catalog);
  fs::remove(fs::path(directory_) / kUnfinished);
  remove_unlisted_files();
}

FileRecord StoreWriter::adopt(const std::string& other_directory, FileRecord file) const {
  const fs::path source = fs::path(other_directory) / file.name;
  file.name = new_file_name(file.name.substr(0, file.name.rfind('-')), ".sst");
  const fs::path target = fs::path(directory_) / file.name;
  std::error_code cannot_link;
  fs::create_hard_link(source, target, cannot_link);
  if (cannot_link) {
    fs::copy_file(source, target);
    File::open(target).sync();
  }
  return file;
}

void StoreWriter::write_head(const char* name, const Catalog* catalog) const {
  Head head;
  if (catalog != nullptr) {
    const std::string bytes = to_sqlite(*catalog);
    head = {new_file_name("catalog", ".sqlite"), hex(checksum(bytes))};
    write_durably(directory_ + '/' + head.catalog_name, bytes);
  }
  const std::string staged = directory_ + '/' + new_file_name("next", ".head");
  write_durably(staged, head.text());
  lock_.sync();  // the names of the files that the head leads to
  fs::rename(staged, fs::path(directory_) / name);
  lock_.sync();
}

void StoreWriter::remove_unlisted_files() const {
  std::set<std::string> listed;
  for (const char* name : {kPublished, kUnfinished}) {
    try {
      const auto head = Head::read(directory_, name);
      if (!head || head->catalog_name.empty()) continue;
      listed.insert(head->catalog_name);
      for (const FileRecord& file : head->catalog(directory_).files) listed.insert(file.name);
    } catch (const CorruptError&) {
      if (name == kPublished) return;  // a damaged store's files stay until it is replaced
    }
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(directory_)) {
    const std::string name = entry.path().filename();
    if (is_store_file_name(name) && !listed.contains(name)) fs::remove(entry.path());
  }
}

}  // namespace cisdex
