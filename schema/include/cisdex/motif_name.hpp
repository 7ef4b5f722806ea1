#pragma once

#include <string>

namespace cisdex {

struct MotifName {
  std::string id;      ///< Such as "MA0139.1".
  std::string factor;  ///< Such as "CTCF", or "FOS::JUN" for a dimer.

  friend bool operator==(const MotifName&, const MotifName&) = default;
};

}  // namespace cisdex
