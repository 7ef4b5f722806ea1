#include "builder/io/decimal_cell.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "builder/io/fields.hpp"
#include "cisdex/error.hpp"
#include "schema/text.hpp"

namespace cisdex {

std::optional<Decimal> decimal_cell(std::string_view cell, std::string_view what, char separator) {
  std::optional<Decimal> value = Decimal::parse(cell);
  if (value || !number_cell(cell, what, separator)) return value;
  std::string pointed(cell);
  std::ranges::replace(pointed, ',', '.');
  value = Decimal::parse(pointed);
  if (value) return value;
  throw InputError(fmt::format("{} {} has more than 18 significant digits", what, quote(cell)));
}

}  // namespace cisdex
