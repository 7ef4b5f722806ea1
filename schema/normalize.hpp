#pragma once

#include <functional>

#include "cisdex/variant.hpp"
#include "schema/bases.hpp"

namespace cisdex {

/// The reference base at a position on the variant's contig.
using BaseAt = std::function<Base(Position)>;

/// Checks `variant` against the reference and gives it its one standard spelling: upper case,
/// trimmed and left-aligned, as `bcftools norm` does. Unless the result is Status::kOk the variant
/// stays where it was. Throws InputError for an allele past the length limit.
Status normalize(Variant& variant, Position contig_length, const BaseAt& base_at);

}  // namespace cisdex
