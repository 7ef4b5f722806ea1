#include "builder/io/vcf_alleles.hpp"

#include <algorithm>

namespace cisdex {

std::string_view allele_value(const VcfRecord& record, std::string_view value, std::size_t index,
                              std::string_view number) {
  const auto extra = std::ranges::count(value, ',') - std::ranges::count(record.alts, ',');
  const bool unstated = number.empty() || number == ".";
  if (number == "R") {
    ++index;
  } else if (number != "A" && !(unstated && extra == 0)) {
    return value;
  }
  for (; index > 0; --index) take_until(value, ',');
  return value.empty() ? "." : take_until(value, ',');
}

}  // namespace cisdex
