#include "query/snv_text.hpp"

#include <algorithm>
#include <charconv>
#include <memory>

namespace cisdex::detail {
namespace {

constexpr std::size_t kMaxDigits = 20;

/// The number to print for a score as ScoreBlock holds it.
Decimal number_of(const SnvText::Field& field, Decimal stored) {
  const TrackState& track = field.track.state();
  if (!field.percentile) return track.exact(stored);
  return printed_percentile(field.track.percentile(track.value(stored)));
}

}  // namespace

Decimal printed_percentile(float percentile) {
  if (percentile < 99) return {static_cast<std::int64_t>(percentile * 10.0), -1};
  return {std::min<std::int64_t>(static_cast<std::int64_t>(percentile * 1000.0), 99'999), -3};
}

SnvText::SnvText(Shape shape) : shape_(std::move(shape)), end_(shape_.end) {
  for (Base ref = 0; ref < 4; ++ref) {
    for (int rank = 0; rank < kAlts; ++rank) {
      alleles_[ref][rank] =
          Piece(shape_.alleles(letter_of(ref), letter_of(alt_of_rank(ref, rank))));
    }
  }
  longest_rest_ = alleles_[0][0].size() + end_.size();
  for (const Field& field : shape_.fields) {
    labels_.emplace_back(field.label);
    longest_rest_ += field.label.size() + Decimal::kMaxText;
  }
}

std::vector<SnvText::Cell> SnvText::make_cells() const {
  std::vector<Cell> cells(shape_.fields.size() * (2 * kReach + 1));
  Cell* cell = cells.data();
  for (const Field& field : shape_.fields) {
    for (std::int32_t code = -kReach; code <= kReach; ++code, ++cell) {
      if (field.track.state().imported) continue;
      const std::string text = number_of(field, {code}).text();
      cell->size = static_cast<std::uint8_t>(text.copy(cell->text.data(), cell->text.size()));
    }
  }
  return cells;
}

SnvText::Block::Block(const SnvText& text, CursorState& cursor, const Region& region)
    : text_(text),
      region_(region),
      bases_(cursor.bases(region.contig, region.begin)),
      start_(text.shape_.start(cursor.snapshot().catalog().contigs[region.contig].name) +
             std::string(kMaxDigits, '\0')),
      digits_at_(start_.size() - kMaxDigits) {
  const Cell* cells = text.cells_.get([&] { return text.make_cells(); }).data();
  for (const Field& field : text.shape_.fields) {
    const std::size_t index = sources_.size();
    const ScoreBlock& block = cursor.reader(field.track).block(region.contig, region.begin);
    sources_.push_back({&text.labels_[index], &field, &block, nullptr,
                        std::vector<std::int32_t>(region.size() * kAlts)});
    if (field.track.state().imported) continue;
    sources_.back().cells = cells + index * (2 * kReach + 1) + kReach;
    block.codes(region.begin % kBlockSize * kAlts, sources_.back().codes);
  }
}

char* SnvText::Block::write_slowly(const Source& source, std::size_t slot, char* out) const {
  const std::optional<Decimal> stored = source.block->snv(slot);
  if (!stored) return std::ranges::copy(text_.shape_.missing, out).out;
  return number_of(*source.field, *stored).write(out);
}

void SnvText::Block::append(Position begin, Position end, std::string& out) {
  const std::size_t longest_row = digits_at_ + kMaxDigits + text_.longest_rest_;
  const auto rows =
      std::make_unique_for_overwrite<char[]>((end - begin) * kAlts * longest_row + Piece::kMove);
  char* const digits = start_.data() + digits_at_;
  char* digits_end = nullptr;
  const std::span<const Source> sources = sources_;

  char* at = rows.get();
  for (Position position = begin; position < end; ++position) {
    if (digits_end == nullptr || digits_end[-1] == '9') {
      digits_end = std::to_chars(digits, digits + kMaxDigits, position + 1).ptr;
      start_.resize(digits_end - start_.data());
    } else {
      ++digits_end[-1];
    }
    const std::size_t offset = static_cast<std::size_t>(position) % kBlockSize;
    const std::size_t first_code = (position - region_.begin) * kAlts;
    const Base ref = bases_[offset];
    for (int rank = 0; ref != kN && rank < kAlts; ++rank) {
      at = text_.alleles_[ref][rank].write(start_.write(at));
      for (const Source& source : sources) {
        const std::int32_t code = source.codes[first_code + rank];
        at = source.label->write(at);
        if (source.cells == nullptr || code < -kReach || code > kReach) {
          at = write_slowly(source, offset * kAlts + rank, at);
          continue;
        }
        const Cell cell = source.cells[code];
        std::memcpy(at, &cell, sizeof cell);
        at += cell.size;
      }
      at = text_.end_.write(at);
    }
  }
  out.append(rows.get(), at - rows.get());
}

}  // namespace cisdex::detail
