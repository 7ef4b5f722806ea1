#pragma once

// A small front for CLI11, whose header costs every file that includes it ten seconds to compile.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace cisdex::cli {

/// One declared option or positional argument.
class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  Option required() const;
  Option choices(const std::vector<std::string>& values) const;
  Option range(double low, double high) const;
  /// A list option also splits its values at commas.
  Option commas() const;
  /// A list option takes every word up to the next flag, not just one.
  Option many() const;
  /// The heading it stands under in --help.
  Option group(const std::string& heading) const;

 private:
  CLI::Option* option_;
};

/// Declares a command's options. `names` is like "-o,--output", or a bare word for a positional
/// argument; `value` is what --help calls its value. Targets must outlive the parse.
class Arguments {
 public:
  explicit Arguments(CLI::App* app) : app_(app) {}

  /// T is std::string, int, std::int64_t, std::uint64_t, double, std::optional<double> or
  /// std::vector<std::string>. A target that is not empty shows as the default.
  template <typename T>
  Option add(const std::string& names, const std::string& value, T& target,
             const std::string& help);
  /// Calls `take` with the value, if one is given.
  Option add_callback(const std::string& names, const std::string& value,
                      const std::function<void(const std::string&)>& take, const std::string& help);
  Option flag(const std::string& names, bool& target, const std::string& help);

 private:
  CLI::App* app_;
};

}  // namespace cisdex::cli
