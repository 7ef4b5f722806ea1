#include "builder/io/fasta.hpp"

#include <cstdint>

#include "builder/io/text_file.hpp"

namespace cisdex {

bool is_sequence(std::string_view text) {
  std::uint8_t bad = 0;
  for (const char c : text) bad |= static_cast<std::uint8_t>((c | 0x20) - 'a') > 'z' - 'a' ? 1 : 0;
  return bad == 0;
}

void read_fasta(const std::string& path, const std::function<void(std::string_view)>& start,
                const std::function<void(std::string_view)>& letters) {
  TextFile file(path);
  file.use_threads();
  bool started = false;
  bool any_letters = false;
  for (Lines lines; file.next(lines);) {
    lines.for_each(file.path(), [&](std::string_view line) {
      line = trim(line);
      if (line.empty() || line[0] == ';' || line[0] == '#') return;
      if (line[0] == '>') {
        line = trim(line.substr(1));
        started = true;
        start(line.substr(0, line.find_first_of(" \t")));
        return;
      }
      if (!started) throw InputError("expected a FASTA header line, starting with '>'");
      if (!is_sequence(line)) throw InputError(quote(line) + " is not a sequence of letters");
      any_letters = true;
      letters(line);
    });
  }
  if (!any_letters) fail_at(file.path(), 0, "the FASTA file has no sequence");
}

}  // namespace cisdex
