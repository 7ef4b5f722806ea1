#pragma once

// libBigWig, loaded when it is first called. Linking it would load libcurl and some thirty other
// libraries at the start of every command, which takes longer than a lookup does. Within namespace
// cisdex, these objects stand in for the functions of the same names.

#define NOCURL  // only local files are used, so curl's headers are not needed
#include <bigWig.h>

namespace cisdex {

/// Throws IoError if the library is not installed.
void* bigwig_symbol(const char* name);

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name that the macro declares
#define CISDEX_FROM_BIGWIG(name)                                                              \
  struct Call_##name {                                                                        \
    auto operator()(auto... arguments) const {                                                \
      static const auto function = reinterpret_cast<decltype(&::name)>(bigwig_symbol(#name)); \
      return function(arguments...);                                                          \
    }                                                                                         \
  };                                                                                          \
  inline constexpr Call_##name name {}
// NOLINTEND(bugprone-macro-parentheses)

CISDEX_FROM_BIGWIG(bwOpen);
CISDEX_FROM_BIGWIG(bwClose);
CISDEX_FROM_BIGWIG(bwGetOverlappingIntervals);
CISDEX_FROM_BIGWIG(bwDestroyOverlappingIntervals);
CISDEX_FROM_BIGWIG(bwCreateHdr);
CISDEX_FROM_BIGWIG(bwCreateChromList);
CISDEX_FROM_BIGWIG(bwWriteHdr);
CISDEX_FROM_BIGWIG(bwAddIntervals);
CISDEX_FROM_BIGWIG(bwAddIntervalSpanSteps);

}  // namespace cisdex
