#pragma once

#include "builder/io/table_layout.hpp"
#include "builder/util/reporter.hpp"
#include "tools/cli/annotate/request.hpp"

namespace cisdex::cli {

/// Appends columns to the table in `stream`, and notes a summary. The rows' questions are sorted on
/// disk, so that a table of any size and order reads each block of the store once.
void annotate_table(const AnnotateRequest& request, const TableOptions& options, OwnedStream stream,
                    Reporter& reporter);

}  // namespace cisdex::cli
