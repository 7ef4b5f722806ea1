#include "builder/io/vcf_alleles.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cisdex {

namespace {

std::ptrdiff_t items_beyond_alts(const VcfRecord& record, std::string_view value) {
  return std::ranges::count(value, ',') - std::ranges::count(record.alts, ',');
}

std::string_view item(std::string_view value, std::size_t index) {
  for (; index > 0; --index) take_until(value, ',');
  return value.empty() ? "." : take_until(value, ',');
}

}  // namespace

std::string_view allele_value(const VcfRecord& record, std::string_view value, std::size_t index,
                              std::string_view number) {
  if (number.empty() && items_beyond_alts(record, value) == 0) return item(value, index);
  if (number != "A" && number != "R") return value;
  if (value == "." || record.alts == ".") return ".";
  const std::ptrdiff_t refs = number == "R" ? 1 : 0;
  if (items_beyond_alts(record, value) == refs) return item(value, index + refs);
  throw InputError(fmt::format("the INFO value {} is not one per {}, with ALT {}", quote(value),
                               refs == 0 ? "ALT" : "allele", quote(record.alts)));
}

std::string_view allele_frequency(const VcfRecord& record, std::size_t index) {
  const std::string_view value = record.info_value("AF").value_or(".");
  return items_beyond_alts(record, value) == 0 ? item(value, index) : ".";
}

}  // namespace cisdex
