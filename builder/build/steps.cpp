#include "builder/build/steps.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cisdex/error.hpp"
#include "schema/checksum.hpp"

namespace cisdex {
namespace {

/// Empty if an input is a pipe, since then no two runs can be known to be the same.
std::string fingerprint_of(const Catalog& start, const std::string& settings) {
  std::string job = fmt::format("{} {} {} {}/{}", CISDEX_VERSION, settings,
                                start.contigs.assembly(), start.shard, start.shard_count);
  for (const InputFile& input : start.inputs) {
    if (input.checksum.empty()) return {};
    job += fmt::format(" {} {} {}", input.role, input.name, input.checksum);
  }
  for (const Region& r : start.built.list())
    job += fmt::format(" {}:{}-{}", r.contig, r.begin, r.end);
  for (const FileRecord& file : start.files) job += ' ' + file.name;
  return hex(checksum(job));
}

double bytes_in(const Catalog& catalog) {
  double bytes = 0;
  for (const FileRecord& file : catalog.files) bytes += static_cast<double>(file.size);
  return bytes;
}

}  // namespace

Steps::Steps(StoreWriter& writer, Catalog start, const std::string& settings, Reporter& reporter)
    : writer_(writer), catalog_(std::move(start)) {
  catalog_.fingerprint = fingerprint_of(catalog_, settings);
  std::optional<Catalog> saved = writer.last_checkpoint();
  if (!saved) return;
  if (catalog_.fingerprint.empty() || saved->fingerprint != catalog_.fingerprint) {
    reporter.note("the inputs or options have changed since the unfinished run; starting again");
    writer.discard_checkpoint();
    return;
  }
  reporter.note(fmt::format("resuming the unfinished run after its step {}", saved->steps_done));
  bytes_done_ = bytes_in(*saved) - bytes_in(catalog_);
  catalog_ = *std::move(saved);
}

void Steps::require_space(double bytes) const { writer_.require_space(bytes - bytes_done_); }

bool Steps::run(const std::function<void()>& step) {
  if (++next_ <= catalog_.steps_done) return false;
  try {
    step();
  } catch (const InputError&) {
    writer_.discard_checkpoint();  // the same inputs would only fail again
    throw;
  } catch (const UsageError&) {
    writer_.discard_checkpoint();
    throw;
  }
  catalog_.steps_done = next_;
  writer_.checkpoint(catalog_);
  return true;
}

}  // namespace cisdex
