#include "builder/genome/stored_genome.hpp"

#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <cmath>

#include "schema/limits.hpp"
#include "store/readers.hpp"

namespace cisdex {
namespace {

// A piece starts with a byte of these, then has each layer that is there.
constexpr unsigned kPeaks = 1;
constexpr unsigned kOpen = 2;
constexpr unsigned kFootprints = 4;
constexpr unsigned kConservation = 8;

/// A varint that is a length or a position.
Position read_length(ByteReader& in, Position most = kMaxContigLength) {
  const std::uint64_t length = in.varint();
  ByteReader::require(length <= static_cast<std::uint64_t>(most));
  return static_cast<Position>(length);
}

// What each kind of site has besides its begin and end.
void write_rest(ByteWriter& /*out*/, const Interval& /*open*/) {}
void read_rest(ByteReader& /*in*/, Interval& /*open*/) {}

void write_rest(ByteWriter& out, const Peak& peak) {
  out.varint(peak.summit - peak.begin);
  out.fixed(peak.strength);
}
void read_rest(ByteReader& in, Peak& peak) {
  peak.summit = peak.begin + read_length(in, peak.end - peak.begin);
  peak.strength = in.fixed<float>();
}

void write_rest(ByteWriter& out, const Footprint& footprint) {
  out.text(footprint.motif);
  out.fixed(footprint.strand);
  out.varint(footprint.snp + 1);
  if (footprint.snp < 0) return;
  out.fixed(footprint.ref);
  out.fixed(footprint.alt);
  out.fixed(footprint.ref_log_odds);
  out.fixed(footprint.alt_log_odds);
}
void read_rest(ByteReader& in, Footprint& footprint) {
  footprint.motif = in.text();
  footprint.strand = in.fixed<char>();
  footprint.snp = read_length(in) - 1;
  if (footprint.snp < 0) return;
  footprint.ref = in.fixed<Base>();
  footprint.alt = in.fixed<Base>();
  ByteReader::require(footprint.ref <= kN && footprint.alt <= kN);
  footprint.ref_log_odds = in.fixed<float>();
  footprint.alt_log_odds = in.fixed<float>();
}

template <typename Site>
bool overlaps(const Site& site, const Region& region) {
  return site.begin < region.end && site.end > region.begin;
}

template <typename Site>
void write_sites(ByteWriter& out, const std::vector<Site>& sites, const Region& piece) {
  out.varint(std::ranges::count_if(sites, [&](const Site& s) { return overlaps(s, piece); }));
  for (const Site& site : sites) {
    if (!overlaps(site, piece)) continue;
    out.signed_varint(site.begin - piece.begin);
    out.varint(site.end - site.begin);
    write_rest(out, site);
  }
}

/// A site is stored with each piece that it overlaps, and taken from the first that is read.
template <typename Site>
void read_sites(ByteReader& in, const Region& piece, const Region& wanted,
                std::optional<std::vector<Site>>& sites) {
  const bool first_piece = !sites;
  if (first_piece) sites.emplace();
  for (std::size_t count = in.count(); count > 0; --count) {
    Site site;
    const Position offset = in.signed_varint();
    ByteReader::require(offset >= -piece.begin && offset < piece.size());
    site.begin = piece.begin + offset;
    site.end = site.begin + read_length(in);
    read_rest(in, site);
    if (overlaps(site, wanted) && (first_piece || site.begin >= piece.begin)) {
      sites->push_back(std::move(site));
    }
  }
}

void read_conservation(ByteReader& in, const Region& piece, Stretch& stretch) {
  const Packed steps(in, kContextSize);
  if (!stretch.conservation) stretch.conservation.emplace(stretch.region.size());
  const Position end = std::min<Position>(piece.begin + steps.size(), stretch.region.end);
  for (Position at = std::max(piece.begin, stretch.region.begin); at < end; ++at) {
    (*stretch.conservation)[at - stretch.region.begin] =
        static_cast<float>(steps[at - piece.begin]) / kConservationSteps;
  }
}

class StoredContext final : public Context {
 public:
  StoredContext(std::shared_ptr<const Snapshot> snapshot, std::uint32_t owner)
      : snapshot_(std::move(snapshot)), readers_([this, owner] {
          return SpaceReader(*snapshot_, {Content::kContext, owner});
        }) {}

  void fill(Stretch& stretch) const override {
    const Region near = widened(stretch.region, kContextReach);
    const Position end = std::min(near.end, snapshot_->catalog().contigs[near.contig].length);
    for (Position begin = round_down(std::max<Position>(near.begin, 0), kContextSize); begin < end;
         begin += kContextSize) {
      const Region piece{near.contig, begin, begin + kContextSize};
      decode_context(readers_.local().get(snapshot_->layout().block(piece.contig, begin)), piece,
                     stretch);
    }
  }

 private:
  std::shared_ptr<const Snapshot> snapshot_;
  mutable tbb::enumerable_thread_specific<SpaceReader> readers_;
};

class StoredReference final : public Reference {
 public:
  explicit StoredReference(std::shared_ptr<const Snapshot> snapshot)
      : snapshot_(std::move(snapshot)),
        readers_([this] { return BlockReader<BaseBlock>(*snapshot_, {Content::kBases}); }) {}

  const Contigs& contigs() const override { return snapshot_->catalog().contigs; }

 private:
  void read(const Region& region, char* out) const override {
    BlockReader<BaseBlock>& reader = readers_.local();
    for (const Region& part : cut(region, kBlockSize)) {
      const BaseBlock block = reader.at(part.contig, part.begin);
      for (Position at = part.begin; at < part.end; ++at)
        *out++ = letter_of(block[at % kBlockSize]);
    }
  }

  std::shared_ptr<const Snapshot> snapshot_;
  mutable tbb::enumerable_thread_specific<BlockReader<BaseBlock>> readers_;
};

}  // namespace

std::shared_ptr<const Reference> stored_reference(std::shared_ptr<const Snapshot> snapshot) {
  return std::make_shared<StoredReference>(std::move(snapshot));
}

std::shared_ptr<const Context> stored_context(std::shared_ptr<const Snapshot> snapshot,
                                              std::uint32_t owner) {
  if (owner == 0) return nullptr;
  return std::make_shared<StoredContext>(std::move(snapshot), owner);
}

std::string encode_context(const Stretch& stretch, const Region& piece) {
  std::string bytes;
  ByteWriter out(bytes);
  out.fixed(static_cast<std::uint8_t>((stretch.peaks ? kPeaks : 0) | (stretch.open ? kOpen : 0) |
                                      (stretch.footprints ? kFootprints : 0) |
                                      (stretch.conservation ? kConservation : 0)));
  if (stretch.peaks) write_sites(out, *stretch.peaks, piece);
  if (stretch.open) write_sites(out, *stretch.open, piece);
  if (stretch.footprints) write_sites(out, *stretch.footprints, piece);
  if (stretch.conservation) {
    std::vector<std::int32_t> steps;
    for (Position at = piece.begin; at < piece.end; ++at) {
      const float value = (*stretch.conservation)[at - stretch.region.begin];
      steps.push_back(static_cast<std::int32_t>(std::lround(value * kConservationSteps)));
    }
    write_packed<std::int32_t>(out, steps);
  }
  return bytes;
}

void decode_context(std::string_view bytes, const Region& piece, Stretch& stretch) {
  const Region near = widened(stretch.region, kContextReach);
  ByteReader in(bytes);
  const unsigned layers = in.empty() ? 0 : in.fixed<std::uint8_t>();
  if ((layers & kPeaks) != 0) read_sites(in, piece, near, stretch.peaks);
  if ((layers & kOpen) != 0) read_sites(in, piece, near, stretch.open);
  if ((layers & kFootprints) != 0) read_sites(in, piece, near, stretch.footprints);
  if ((layers & kConservation) != 0) read_conservation(in, piece, stretch);
}

}  // namespace cisdex
