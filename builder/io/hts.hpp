#pragma once

// Owning handles for htslib's objects.

#include <htslib/bgzf.h>
#include <htslib/hfile.h>

#include <memory>
#include <string>

namespace cisdex {

/// A unique_ptr that frees with a C function.
template <auto Free>
struct FreeWith {
  template <typename T>
  void operator()(T* pointer) const {
    static_cast<void>(Free(pointer));
  }
};
template <typename T, auto Free>
using Owned = std::unique_ptr<T, FreeWith<Free>>;

using OwnedStream = Owned<hFILE, hclose_abruptly>;
using OwnedBgzf = Owned<BGZF, bgzf_close>;

/// A local file, or standard input for "-". Throws IoError.
OwnedStream open_stream(const std::string& path);

/// Reads `stream` whether it is plain, gzip or BGZF. Throws InputError.
OwnedBgzf open_bgzf(OwnedStream stream, const std::string& path);

/// Call at the end of the data: throws InputError if a BGZF file lacks its closing block.
void require_complete(const BGZF& file, const std::string& path);

}  // namespace cisdex
