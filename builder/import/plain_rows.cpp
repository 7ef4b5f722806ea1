#include "builder/import/plain_rows.hpp"

namespace cisdex {
namespace {

// These read on from `at`, and stop at the line's end at the latest.

/// Appends digits to `number`, which wraps around if they are too many, and counts them.
int read_digits(const char*& at, std::uint64_t& number) {
  const char* first = at;
  for (unsigned digit = 0; (digit = *at - unsigned{'0'}) <= 9; ++at) number = number * 10 + digit;
  return static_cast<int>(at - first);
}

constexpr int kSafeDigits = 17;

bool read_position(const char*& at, Position& position) {
  std::uint64_t number = 0;
  const int count = read_digits(at, number);
  position = static_cast<Position>(number - 1);
  return count <= kSafeDigits && number > 0;
}

bool read_value(const char*& at, std::optional<Decimal>& value) {
  const std::uint64_t negative = *at == '-' ? 1 : 0;
  at += negative;
  std::uint64_t digits = 0;
  const int whole = read_digits(at, digits);
  const int decimals = *at == '.' ? read_digits(++at, digits) : 0;
  // Signs come at random, so a branch on them would be slow.
  value.emplace(Decimal{static_cast<std::int64_t>((digits ^ -negative) + negative), -decimals});
  return whole > 0 && whole + decimals <= kSafeDigits;
}

bool read_word(const char*& at, std::string_view word) {
  for (const char c : word) {
    if (*at != c) return false;
    ++at;
  }
  return true;
}

bool read_letter(const char*& at, char& letter) {
  letter = *at++;
  return letter != '\n';
}

bool skip_cell(const char*& at, char separator) {
  for (; *at != separator && *at != '\n'; ++at) {
    if (*at == '"') return false;
  }
  return true;
}

}  // namespace

PlainRows::PlainRows(const Header& header, const SiteColumns& site,
                     std::span<const std::size_t> values) {
  std::vector<Cell> cells(header.names.size() - 1, {kUnused, header.separator});
  cells.push_back({kUnused, '\n'});
  bool distinct = true;
  const auto assign = [&](std::size_t column, int role) {
    distinct &= std::exchange(cells[column].role, role) == kUnused;
  };
  for (int i = 0; i < std::ssize(site); ++i) assign(site[i], kChrom + i);
  for (int i = 0; i < std::ssize(values); ++i) assign(values[i], i);
  if (distinct && header.separator != ' ') cells_ = std::move(cells);
}

std::size_t PlainRows::take(std::string_view& text, std::string_view contig, RowBatch& batch,
                            std::span<std::optional<Decimal>> values) const {
  // A contig's name that holds the separator was quoted.
  if (cells_.empty() || contig.find(cells_[0].end) != std::string_view::npos) return 0;
  const std::optional<ContigId> id = batch.contig(contig);
  if (!id) return 0;
  const std::span<const Cell> cells = cells_;
  const char* line = text.data();
  const auto take_row = [&] {
    const char* at = line;
    Position position = 0;
    char ref = 0;
    char alt = 0;
    for (const Cell cell : cells) {
      const bool plain = cell.role >= 0        ? read_value(at, values[cell.role])
                         : cell.role == kChrom ? read_word(at, contig)
                         : cell.role == kPos   ? read_position(at, position)
                         : cell.role == kRef   ? read_letter(at, ref)
                         : cell.role == kAlt   ? read_letter(at, alt)
                                               : skip_cell(at, cells[0].end);
      if (!plain || *at++ != cell.end) return false;
    }
    if (!batch.add_snv(*id, position, ref, alt, values)) return false;
    line = at;
    return true;
  };
  std::size_t count = 0;
  for (const char* end = text.data() + text.size(); line != end && *line != '#' && take_row();) {
    ++count;
  }
  text.remove_prefix(line - text.data());
  return count;
}

}  // namespace cisdex
