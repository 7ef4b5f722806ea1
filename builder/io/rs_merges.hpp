#pragma once

#include <functional>
#include <string>

#include "cisdex/variant.hpp"

namespace cisdex {

/// Calls `visit(retired, newer)` for each merge in dbSNP's RsMergeArch table or RefSNP JSON lines.
/// Throws InputError.
void read_rs_merges(const std::string& path, const std::function<void(RsId, RsId)>& visit);

}  // namespace cisdex
