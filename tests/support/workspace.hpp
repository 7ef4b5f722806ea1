#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cisdex::test {

using Row = std::vector<std::string>;

struct Result {
  int status = 0;
  std::string out;
  std::string err;
};

/// A temporary directory, removed with the object, in which commands run.
class Workspace {
 public:
  Workspace();
  Workspace(const Workspace&) = delete;
  ~Workspace();

  std::string path(const std::string& name) const { return directory_ + "/" + name; }
  /// Returns the path.
  std::string write(const std::string& name, std::string_view text) const;
  std::string read(const std::string& name) const;

  /// Runs a bash script with pipefail, `cisdex` on the PATH, $EXAMPLE naming the example data and
  /// $SOURCE the checkout.
  Result run(const std::string& script) const;
  /// The same, but gives standard output, and throws unless the script succeeds.
  std::string output(const std::string& script) const;

 private:
  std::string directory_;
};

/// The tab-separated fields of each line that does not start with '#'.
std::vector<Row> rows_of(std::string_view text);

/// Uniform A, C, G and T.
std::string random_letters(std::size_t size, std::uint64_t seed);
std::string reverse_complement(std::string_view letters);

}  // namespace cisdex::test
