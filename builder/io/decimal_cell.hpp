#pragma once

#include <optional>
#include <string_view>

#include "cisdex/decimal.hpp"

namespace cisdex {

/// The exact number in a cell, or nullopt if it is_missing(). Throws InputError.
std::optional<Decimal> decimal_cell(std::string_view cell, std::string_view what, char separator);

}  // namespace cisdex
