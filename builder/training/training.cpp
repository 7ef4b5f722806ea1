#include "builder/training/training.hpp"

#include <fmt/format.h>

#include "cisdex/error.hpp"
#include "schema/text.hpp"

namespace cisdex {
namespace {

template <typename T, typename Bound>
Bound checked(const std::optional<T>& value, const std::string& option, Bound low, Bound high) {
  if (!value || *value < low || *value > high) {
    throw UsageError(fmt::format("{}{} takes a number from {} to {}",
                                 option.size() == 1 ? "-" : "--", option, low, high));
  }
  return static_cast<Bound>(*value);
}

}  // namespace

int Training::integer(const std::string& option, int low, int high) const {
  return checked(parse_integer(parameters.at(option)), option, low, high);
}

double Training::number(const std::string& option, double low, double high) const {
  return checked(parse_number(parameters.at(option)), option, low, high);
}

}  // namespace cisdex
