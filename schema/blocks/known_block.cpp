#include "schema/blocks/known_block.hpp"

#include "schema/text.hpp"

namespace cisdex {
namespace {

// A record starts with a byte of these, above its status.
constexpr unsigned kStatusMask = 7;
constexpr unsigned kPlainSnv = 1 << 3;
constexpr unsigned kOneRsId = 1 << 4;
constexpr unsigned kIdText = 1 << 5;
constexpr unsigned kFrequency = 1 << 6;
constexpr unsigned kInfo = 1 << 7;

}  // namespace

std::vector<RsId> Known::rs_ids() const {
  std::vector<RsId> found;
  for (std::string_view rest = ids; !rest.empty();) {
    if (const auto id = RsId::try_parse(take_until(rest, ';'))) found.push_back(*id);
  }
  return found;
}

bool Known::has_id(std::string_view id) const {
  for (std::string_view rest = ids; !rest.empty();) {
    if (take_until(rest, ';') == id) return true;
  }
  return false;
}

void Known::add_ids(std::string_view more) {
  while (!more.empty()) {
    const std::string_view given = trim(take_until(more, ';'));
    const auto rs = RsId::try_parse(given);
    const std::string id = rs ? rs->text() : std::string(given);
    if (id.empty() || id == "." || has_id(id)) continue;
    if (!ids.empty()) ids += ';';
    ids += id;
  }
}

void Known::write(ByteWriter& out) const {
  const bool snv = status == Status::kOk && variant.is_snv();
  const auto rs = RsId::try_parse(ids);
  out.fixed(static_cast<std::uint8_t>(static_cast<unsigned>(status) | (snv ? kPlainSnv : 0) |
                                      (rs ? kOneRsId : 0) | (!rs && !ids.empty() ? kIdText : 0) |
                                      (frequency ? kFrequency : 0) | (info.empty() ? 0 : kInfo)));
  if (snv) {
    out.fixed(static_cast<std::uint8_t>(base_of(variant.ref[0]) << 2 | base_of(variant.alt[0])));
  } else {
    out.text(variant.ref);
    out.text(variant.alt);
  }
  if (rs) out.varint(rs->number);
  if (!rs && !ids.empty()) out.text(ids);
  if (frequency) {
    out.signed_varint(frequency->digits);
    out.signed_varint(frequency->exponent);
  }
  if (!info.empty()) out.text(info);
}

Known Known::read(ByteReader& in, ContigId contig, Position position) {
  Known known;
  known.variant.contig = contig;
  known.variant.position = position;
  const unsigned flags = in.fixed<std::uint8_t>();
  known.status = static_cast<Status>(flags & kStatusMask);
  if ((flags & kPlainSnv) != 0) {
    const unsigned bases = in.fixed<std::uint8_t>();
    ByteReader::require(bases >> 2 != (bases & 3) && bases < 16);
    known.variant.ref.push_back(letter_of(bases >> 2 & 3));
    known.variant.alt.push_back(letter_of(bases & 3));
  } else {
    known.variant.ref = in.text();
    known.variant.alt = in.text();
    ByteReader::require(known.status != Status::kOk || !known.variant.is_snv());
  }
  if ((flags & kOneRsId) != 0) known.ids = RsId{in.varint()}.text();
  if ((flags & kIdText) != 0) known.ids = in.text();
  if ((flags & kFrequency) != 0) {
    known.frequency = {in.signed_varint(), checked_exponent(in.signed_varint())};
  }
  if ((flags & kInfo) != 0) known.info = in.text();
  return known;
}

std::string KnownBlock::encode(std::span<const Known> sorted) {
  std::vector<std::int64_t> offsets;
  std::vector<std::int64_t> starts;
  std::string records;
  ByteWriter record_out(records);
  for (const Known& known : sorted) {
    offsets.push_back(known.variant.position % kBlockSize);
    starts.push_back(std::ssize(records));
    known.write(record_out);
  }
  std::string bytes;
  ByteWriter out(bytes);
  write_packed<std::int64_t>(out, offsets);
  write_packed<std::int64_t>(out, starts);
  out.raw(records);
  return bytes;
}

KnownBlock::KnownBlock(std::string_view bytes, const Region& region) : region_(region) {
  if (bytes.empty()) return;
  ByteReader in(bytes);
  offsets_ = Packed(in, bytes.size());
  starts_ = Packed(in, bytes.size());
  ByteReader::require(starts_.size() == offsets_.size());
  records_ = in.rest();
}

Known KnownBlock::operator[](std::size_t index) const {
  ByteReader in(records_);
  in.raw(starts_[index]);
  return Known::read(in, region_.contig, position(index));
}

}  // namespace cisdex
