#pragma once

#include <cisdex/error.hpp>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string_view>

namespace cisdex::fuzz {

using Target = void (*)(std::string_view);

/// A property that holds for any input. The exception is no Error, so it ends the run.
inline void expect(bool property) {
  if (!property) throw std::logic_error("a property does not hold");
}

/// The first byte picks a target, counting from 'a', and the rest is its input. Refusing that with
/// an Error is right; any other exception is a finding.
inline int dispatch(const std::uint8_t* data, std::size_t size, std::span<const Target> targets) {
  if (size == 0 || data[0] < 'a' || data[0] >= 'a' + targets.size()) return 0;
  try {
    targets[data[0] - 'a']({reinterpret_cast<const char*>(data) + 1, size - 1});
  } catch (const Error&) {
    return 0;
  }
  return 0;
}

}  // namespace cisdex::fuzz
