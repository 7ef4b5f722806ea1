#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace cisdex {

/// Streams a FASTA file: `start(name)` for each record, then `letters(text)` for each of its lines.
/// Throws InputError for text that is not FASTA, and for a file without any sequence.
void read_fasta(const std::string& path, const std::function<void(std::string_view)>& start,
                const std::function<void(std::string_view)>& letters);

/// Whether `text` has only letters, as a FASTA sequence does.
bool is_sequence(std::string_view text);

}  // namespace cisdex
