#include "builder/import/row_batch.hpp"

namespace cisdex {

RowBatch::RowBatch(const Snapshot& snapshot, const Reference& reference, std::size_t track_count)
    : snapshot_(snapshot),
      contig_(snapshot_.catalog().contigs),
      normalize_(reference),
      bases_(snapshot_, {Content::kBases}),
      rows_(kBufferSize + sizeof(std::uint16_t) + track_count * StagedValue::kMaxSize) {}

bool RowBatch::enter(ContigId contig, Position position) {
  const Region* built = snapshot_.catalog().built.find(contig, position);
  if (built == nullptr) return false;
  flush();
  const Position begin = round_down(position, kBlockSize);
  window_bases_ = &bases_.at(contig, position);
  window_ = {contig, std::max(begin, built->begin), std::min(begin + kBlockSize, built->end)};
  return true;
}

std::string* RowBatch::flush() {
  if (row_bytes_ == 0) return nullptr;
  std::string& record = records_.add(snapshot_.layout().block(window_.contig, window_.begin));
  return &record.append(rows_.data(), std::exchange(row_bytes_, 0));
}

void RowBatch::add(std::string_view contig, Position position, std::string_view ref,
                   std::string_view alt, Values values) {
  const std::optional<ContigId> id = contig_(contig);
  if (!id) return tally_.add(Status::kUnknownContig);
  if (ref.size() == 1 && alt.size() == 1 && add_snv(*id, position, ref[0], alt[0], values)) return;
  add_variant({*id, position, std::string(ref), std::string(alt)}, values);
}

void RowBatch::add_base(std::string_view contig, Position position, Values values) {
  const std::optional<ContigId> id = contig_(contig);
  const Base ref = id ? built_base(*id, position) : kN;
  const char from = letter_of(ref);
  for (int rank = 0; rank < kAlts; ++rank) {
    const char to = letter_of(alt_of_rank(ref, rank));
    add(contig, position, {&from, 1}, {&to, 1}, values);
  }
}

void RowBatch::add_variant(Variant variant, Values values) {
  Status status = normalize_(variant);
  if (status != Status::kOutsideContig && !enter(variant.contig, variant.position)) {
    status = Status::kNotBuilt;
  }
  if (status != Status::kOk) return tally_.add(status);
  if (variant.is_snv()) return write_row(slot_of(variant), values);
  write_row(kBlockSlots + variant.position % kBlockSize, values);
  ByteWriter out(*flush());
  out.text(variant.ref);
  out.text(variant.alt);
}

}  // namespace cisdex
