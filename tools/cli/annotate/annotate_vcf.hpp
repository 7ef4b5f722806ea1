#pragma once

#include "builder/io/hts.hpp"
#include "builder/io/tally.hpp"
#include "tools/cli/annotate/request.hpp"

namespace cisdex::cli {

// Both read `stream`, which is the request's input, work on all threads and keep the input's order.

Tally annotate_vcf(const AnnotateRequest& request, OwnedStream stream);
/// Never passes through text, so every value that it does not add keeps its bits.
Tally annotate_bcf(const AnnotateRequest& request, OwnedStream stream);

}  // namespace cisdex::cli
