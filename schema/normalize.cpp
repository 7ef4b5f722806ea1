#include "schema/normalize.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cisdex/error.hpp"
#include "schema/limits.hpp"

namespace cisdex {
namespace {

/// Upper-cases an allele made of A, C, G and T after its first `skip` letters; false for any other.
bool standardize(std::string& allele, int skip) {
  const auto unknown = [](char letter) { return base_of(letter) == kN; };
  if (allele.empty() || std::any_of(allele.begin() + skip, allele.end(), unknown)) return false;
  for (char& letter : allele) letter = letter_of(base_of(letter));
  return true;
}

void trim_and_shift(Variant& variant, const BaseAt& base_at) {
  std::string& ref = variant.ref;
  std::string& alt = variant.alt;
  const auto suffix = std::mismatch(ref.rbegin(), ref.rend(), alt.rbegin(), alt.rend());
  ref.erase(suffix.first.base(), ref.end());
  alt.erase(suffix.second.base(), alt.end());
  const auto prefix = std::ranges::mismatch(ref, alt).in1 - ref.begin();
  ref.erase(0, prefix);
  alt.erase(0, prefix);
  variant.position += prefix;
  if (!ref.empty() && !alt.empty()) return;

  // A pure insertion or deletion slides left while the base before it equals its last base.
  std::string& moved = ref.empty() ? alt : ref;
  std::size_t last = moved.size() - 1;
  while (variant.position > 0 && base_at(variant.position - 1) == base_of(moved[last])) {
    --variant.position;
    last = (last == 0 ? moved.size() : last) - 1;
  }
  std::rotate(moved.begin(), moved.begin() + static_cast<std::ptrdiff_t>(last) + 1, moved.end());

  if (variant.position > 0) {
    const char anchor = letter_of(base_at(--variant.position));
    ref.insert(ref.begin(), anchor);
    alt.insert(alt.begin(), anchor);
  } else {
    const char anchor = letter_of(base_at(std::ssize(ref)));
    ref.push_back(anchor);
    alt.push_back(anchor);
  }
}

}  // namespace

Status normalize(Variant& variant, Position contig_length, const BaseAt& base_at) {
  if (std::max(variant.ref.size(), variant.alt.size()) > kMaxAlleleLength) {
    throw InputError(
        fmt::format("an allele is longer than the limit of {} bases", kMaxAlleleLength));
  }
  standardize(variant.ref, 0);
  // An indel beside an N has it as the anchor of both alleles, which stands in nobody's way.
  const bool anchored_on_n = variant.ref.size() != variant.alt.size() &&
                             variant.ref.starts_with('N') && variant.alt.starts_with('N');
  const bool sequence = standardize(variant.alt, anchored_on_n ? 1 : 0);
  if (variant.position < 0 || variant.position > contig_length - std::ssize(variant.ref)) {
    return Status::kOutsideContig;
  }
  if (!sequence) return Status::kSymbolic;
  if (variant.ref.empty()) return Status::kWrongRef;
  bool unknown = false;
  for (Position i = 0; i < std::ssize(variant.ref); ++i) {
    const Base actual = base_at(variant.position + i);
    unknown |= actual == kN && !(anchored_on_n && i == 0);
    if (actual != kN && actual != base_of(variant.ref[i])) return Status::kWrongRef;
  }
  if (unknown) return Status::kUnknownBase;
  if (variant.ref == variant.alt) return Status::kSameAsRef;
  if (!variant.is_snv()) trim_and_shift(variant, base_at);
  return Status::kOk;
}

}  // namespace cisdex
