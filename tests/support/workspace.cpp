#include "tests/support/workspace.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "builder/util/random.hpp"
#include "schema/bases.hpp"
#include "schema/file.hpp"
#include "schema/text.hpp"

namespace cisdex::test {

Workspace::Workspace() : directory_(std::filesystem::temp_directory_path() / "cisdex-test-XXXXXX") {
  if (::mkdtemp(directory_.data()) == nullptr) throw_io_error(directory_, "create");
}

Workspace::~Workspace() {
  std::error_code ignored;
  std::filesystem::remove_all(directory_, ignored);
}

std::string Workspace::write(const std::string& name, std::string_view text) const {
  File::create(path(name)).write(text);
  return path(name);
}

std::string Workspace::read(const std::string& name) const {
  return File::open(path(name)).read_all();
}

Result Workspace::run(const std::string& script) const {
  write(".script", "set -eo pipefail\nexport PATH='" CISDEX_BINARY_DIR
                   "':$PATH SOURCE='" CISDEX_SOURCE_DIR "'\nEXAMPLE=$SOURCE/tools/example\n" +
                       script);
  const int status =
      std::system(("cd '" + directory_ + "' && bash .script </dev/null >.out 2>.err").c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
}

std::string Workspace::output(const std::string& script) const {
  const Result result = run(script);
  if (result.status != 0) throw std::runtime_error(script + "\nfailed: " + result.err);
  return result.out;
}

std::vector<Row> rows_of(std::string_view text) {
  std::vector<Row> rows;
  while (!text.empty()) {
    const auto fields = split(take_until(text, '\n'), '\t');
    if (!fields[0].starts_with('#')) rows.emplace_back(fields.begin(), fields.end());
  }
  return rows;
}

std::string random_letters(std::size_t size, std::uint64_t seed) {
  Random random(seed);
  std::string letters(size, 'N');
  for (char& letter : letters) letter = letter_of(random.below(4));
  return letters;
}

std::string reverse_complement(std::string_view letters) {
  std::string result(letters.rbegin(), letters.rend());
  for (char& letter : result) letter = letter_of(complement(base_of(letter)));
  return result;
}

}  // namespace cisdex::test
