#pragma once

namespace cisdex {

/// How an open store reads its files. The answers are the same.
enum class Access {
  /// Maps the files, and remembers each block once it has passed its checksum. The quickest for
  /// many lookups; the pages read count towards the process's resident memory.
  kMapped,
  /// Reads each block when it is needed, in constant memory. Suits one pass over many blocks.
  kStreamed,
  /// As kMapped, but the system reads and maps 2 MB at a time. Suits millions of lookups in tracks
  /// that fit in memory; a few in a store that is not cached take longer.
  kResident,
};

}  // namespace cisdex
