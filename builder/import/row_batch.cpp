#include "builder/import/row_batch.hpp"

namespace cisdex {

RowBatch::RowBatch(const Snapshot& snapshot, const Reference& reference)
    : snapshot_(snapshot),
      contig_(snapshot_.catalog().contigs),
      normalize_(reference),
      bases_(snapshot_, {Content::kBases}) {}

Base RowBatch::built_base(ContigId contig, Position position) {
  if (contig != built_.contig || position < built_.begin || position >= built_.end) {
    const Catalog& catalog = snapshot_.catalog();
    if (position < 0 || position >= catalog.contigs[contig].length) return kN;
    const auto parts = catalog.built.within({contig, position, position + kBlockSize});
    if (parts.empty() || parts.front().begin != position) return kN;
    built_ = parts.front();
  }
  return bases_.at(contig, position)[position % kBlockSize];
}

std::string& RowBatch::start_row(ContigId contig, Position position, std::size_t slot,
                                 Values values) {
  const std::uint64_t block = snapshot_.layout().block(contig, position);
  if (run_ == nullptr || block != block_) {
    block_ = block;
    run_ = &records_.add(block);
    row_.resize(sizeof(std::uint16_t) + values.size() * StagedValue::kMaxSize);
  }
  char* end = StagedValue::put(row_.data(), static_cast<std::uint16_t>(slot));
  for (const std::optional<Decimal>& value : values) end = StagedValue::write(end, value);
  tally_.add(Status::kOk);
  return run_->append(row_.data(), end - row_.data());
}

void RowBatch::add(std::string_view contig, Position position, std::string_view ref,
                   std::string_view alt, Values values) {
  const std::optional<ContigId> id = contig_(contig);
  if (!id) return tally_.add(Status::kUnknownContig);
  // Nearly every row is a sound SNV, which needs no normalising.
  if (ref.size() == 1 && alt.size() == 1) {
    const Base from = base_of(ref[0]);
    const Base to = base_of(alt[0]);
    if (from != kN && to != kN && from != to && from == built_base(*id, position)) {
      start_row(*id, position, position % kBlockSize * kAlts + alt_rank(from, to), values);
      return;
    }
  }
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
  if (status != Status::kOutsideContig &&
      !snapshot_.catalog().built.contains(variant.contig, variant.position)) {
    status = Status::kNotBuilt;
  }
  if (status != Status::kOk) return tally_.add(status);
  const bool snv = variant.is_snv();
  const std::size_t slot = snv ? slot_of(variant) : kBlockSlots + variant.position % kBlockSize;
  ByteWriter out(start_row(variant.contig, variant.position, slot, values));
  if (snv) return;
  out.text(variant.ref);
  out.text(variant.alt);
}

}  // namespace cisdex
