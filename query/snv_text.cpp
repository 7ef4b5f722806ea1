#include "query/snv_text.hpp"

#include <charconv>
#include <cstring>
#include <memory>

namespace cisdex::detail {
namespace {

/// Row starts up to this long are copied in one fixed-size move.
constexpr std::size_t kShortStart = 32;
constexpr std::size_t kMaxDigits = 20;

/// "\tA\tC\t.\t." for each REF and each rank of ALT.
constexpr auto kAlleles = [] {
  std::array<std::array<std::array<char, 8>, kAlts>, 4> texts{};
  for (Base ref = 0; ref < 4; ++ref) {
    for (int rank = 0; rank < kAlts; ++rank) {
      const char alt = letter_of(alt_of_rank(ref, rank));
      texts[ref][rank] = {'\t', letter_of(ref), '\t', alt, '\t', '.', '\t', '.'};
    }
  }
  return texts;
}();

}  // namespace

std::vector<SnvText::Cell> SnvText::make_cells() const {
  std::vector<Cell> cells(tracks_.size() * (2 * kReach + 1));
  Cell* cell = cells.data();
  for (const Track track : tracks_) {
    for (std::int32_t code = -kReach; code <= kReach; ++code, ++cell) {
      if (track.state().imported) continue;
      const std::string text = '\t' + track.state().codebook().decimal(code).text();
      cell->size = static_cast<std::uint8_t>(text.copy(cell->text.data(), cell->text.size()));
    }
  }
  return cells;
}

SnvText::Block::Block(const SnvText& text, CursorState& cursor, const Region& region)
    : region_(region),
      contig_(cursor.snapshot().catalog().contigs[region.contig].name),
      bases_(cursor.bases(region.contig, region.begin)) {
  const Cell* cells = text.cells_.get([&] { return text.make_cells(); }).data();
  for (const Track track : text.tracks_) {
    Scores scores{&track.state(), &cursor.reader(track).block(region.contig, region.begin), nullptr,
                  std::vector<std::int32_t>(region.size() * kAlts)};
    if (!track.state().imported) {
      scores.cells = cells + scores_.size() * (2 * kReach + 1) + kReach;
      scores.block->codes(region.begin % kBlockSize * kAlts, scores.codes);
    }
    scores_.push_back(std::move(scores));
  }
}

char* SnvText::Block::Scores::write_slowly(std::size_t slot, char* out) const {
  *out++ = '\t';
  const std::optional<Decimal> score = block->snv(slot);
  if (!score) return std::fill_n(out, 1, '.');
  return (track->imported ? *score : track->codebook().decimal(score->digits)).write(out);
}

void SnvText::Block::append(Position begin, Position end, std::string& out) const {
  const std::size_t longest_row = contig_.size() + kMaxDigits + kShortStart + sizeof kAlleles[0][0] +
                                  scores_.size() * (Decimal::kMaxText + 1);
  const auto rows = std::make_unique_for_overwrite<char[]>((end - begin) * kAlts * longest_row);
  std::string start_text = std::string(contig_) + '\t' + std::string(kShortStart, '\0');
  char* const start = start_text.data();
  char* const digits = start + contig_.size() + 1;
  std::size_t start_size = 0;
  const std::span<const Scores> tracks = scores_;

  char* at = rows.get();
  for (Position position = begin; position < end; ++position) {
    if (position == begin || start[start_size - 1] == '9') {
      start_size = std::to_chars(digits, digits + kMaxDigits, position + 1).ptr - start;
    } else {
      ++start[start_size - 1];
    }
    const std::size_t offset = static_cast<std::size_t>(position) % kBlockSize;
    const std::size_t first_code = (position - region_.begin) * kAlts;
    const Base ref = bases_[offset];
    for (int rank = 0; ref != kN && rank < kAlts; ++rank) {
      std::memcpy(at, start, kShortStart);
      if (start_size > kShortStart) std::memcpy(at, start, start_size);
      at = std::copy(kAlleles[ref][rank].begin(), kAlleles[ref][rank].end(), at + start_size);
      for (const Scores& scores : tracks) {
        const std::int32_t code = scores.codes[first_code + rank];
        if (scores.cells == nullptr || code < -kReach || code > kReach) {
          at = scores.write_slowly(offset * kAlts + rank, at);
          continue;
        }
        const Cell cell = scores.cells[code];
        std::memcpy(at, &cell, sizeof cell);
        at += cell.size;
      }
      *at++ = '\n';
    }
  }
  out.append(rows.get(), at - rows.get());
}

}  // namespace cisdex::detail
