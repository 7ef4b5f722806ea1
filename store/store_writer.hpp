#pragma once

#include <optional>
#include <string>

#include "schema/catalog.hpp"
#include "schema/file.hpp"

namespace cisdex {

/// The sole right to change one store. Write new files with TableWriter, list them in a Catalog and
/// publish that. Until then readers see the store as it was, whatever happens to this process.
class StoreWriter {
 public:
  enum class Mode {
    kCreate,   ///< A finished store at the path is an error.
    kReplace,  ///< A finished store is replaced. Any other file or directory is still an error.
    kChange,   ///< A finished store must be there.
  };

  /// Throws InputError if the path does not suit `mode`, or if another writer has it.
  StoreWriter(std::string directory, Mode mode);
  StoreWriter(const StoreWriter&) = delete;
  /// Deletes files that no head lists, and a new directory that came to nothing.
  ~StoreWriter();

  const std::string& directory() const { return directory_; }
  /// Throws IoError unless the disk has room for `bytes` more.
  void require_space(double bytes) const;

  /// What the last checkpoint saved, in this process or an earlier one, if its files are whole.
  std::optional<Catalog> last_checkpoint() const;
  void checkpoint(const Catalog& catalog);
  /// Forgets the checkpoint, and deletes its files.
  void discard_checkpoint();

  void publish(Catalog catalog);

  /// Brings a file of another store into this one under a new name: by a link where the file
  /// system allows one, otherwise by a copy.
  FileRecord adopt(const std::string& other_directory, FileRecord file) const;

 private:
  void write_head(const char* name, const Catalog* catalog) const;
  void remove_unlisted_files() const;

  std::string directory_;
  bool created_;
  File lock_;
};

}  // namespace cisdex
