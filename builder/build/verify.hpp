#pragma once

#include <cstdint>
#include <memory>

#include "builder/util/reporter.hpp"
#include "store/snapshot.hpp"

namespace cisdex {

/// Checks every checksum of every file. Returns the bytes read; throws CorruptError.
std::uint64_t verify_files(const Snapshot& snapshot, Reporter& reporter);

/// Scores about `samples` SNVs per model track again, and the known indels near them, one by one
/// from the stored model, and compares. Returns how many it compared; throws CorruptError.
std::uint64_t verify_scores(const std::shared_ptr<const Snapshot>& snapshot, std::size_t samples);

}  // namespace cisdex
