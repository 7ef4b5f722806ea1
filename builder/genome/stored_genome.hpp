#pragma once

// The reference and context that a store holds, so that its models can run without other files.

#include <memory>
#include <string>

#include "builder/genome/genome.hpp"
#include "store/snapshot.hpp"

namespace cisdex {

/// In upper case, and N far from the regions that were built.
std::shared_ptr<const Reference> stored_reference(std::shared_ptr<const Snapshot> snapshot);

/// The context with this owner (see TrackRecord::context); null for 0.
std::shared_ptr<const Context> stored_context(std::shared_ptr<const Snapshot> snapshot,
                                              std::uint32_t owner);

/// The stored form of the context of `piece`, which starts at a multiple of kContextSize and
/// lies within `stretch`.
std::string encode_context(const Stretch& stretch, const Region& piece);
/// Adds to `stretch` what is near it in one piece. Give the pieces in order. Throws CorruptError.
void decode_context(std::string_view bytes, const Region& piece, Stretch& stretch);

}  // namespace cisdex
