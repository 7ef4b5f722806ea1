#pragma once

// Places and alleles. All types here are plain values that own their data.

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace cisdex {

/// An index into a genome's list of contigs.
using ContigId = std::uint32_t;

/// A 0-based coordinate. Only text is 1-based.
using Position = std::int64_t;

/// The half-open stretch [begin, end) of one contig.
struct Region {
  ContigId contig = 0;
  Position begin = 0;
  Position end = 0;

  Position size() const { return end - begin; }
  friend auto operator<=>(const Region&, const Region&) = default;
};

/// One REF allele and one ALT allele, as in VCF but with a 0-based position.
struct Variant {
  ContigId contig = 0;
  Position position = 0;
  std::string ref;
  std::string alt;

  bool is_snv() const { return ref.size() == 1 && alt.size() == 1; }
  friend bool operator==(const Variant&, const Variant&) = default;
  friend std::strong_ordering operator<=>(const Variant&, const Variant&) = default;
};

/// A dbSNP identifier.
struct RsId {
  std::uint64_t number = 0;

  /// Reads "rs123", ignoring case and surrounding spaces. Anything else gives nullopt.
  static std::optional<RsId> try_parse(std::string_view text);
  /// The same, but throws InputError.
  static RsId parse(std::string_view text);

  std::string text() const;
  friend auto operator<=>(const RsId&, const RsId&) = default;
};

/// Whether a variant can have scores, or why it cannot. Stores hold these numbers.
enum class Status : std::uint8_t {
  kOk = 0,
  kWrongRef = 1,       ///< REF is not what the reference has there.
  kSymbolic = 2,       ///< ALT is not a sequence of A, C, G and T: `*`, `.`, `<DEL>`, a breakend.
  kSameAsRef = 3,      ///< ALT equals REF.
  kUnknownBase = 4,    ///< The reference has N or another ambiguity code under REF.
  kOutsideContig = 5,  ///< The position is not on the contig.
  kUnknownContig = 6,  ///< The genome has no such contig.
  kNotBuilt = 7,       ///< The position is outside the regions that were built.
};
inline constexpr int kStatusCount = 8;

/// A short name without spaces, such as "wrong_ref".
std::string_view name_of(Status status);

}  // namespace cisdex
