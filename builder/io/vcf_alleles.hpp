#pragma once

#include <string_view>

#include "builder/genome/reference.hpp"
#include "builder/io/contig_lookup.hpp"
#include "builder/io/vcf.hpp"

namespace cisdex {

/// One ALT of a VCF record.
struct VcfAllele {
  std::size_t index = 0;  ///< Among the record's ALTs.
  std::string_view alt;   ///< As written.
  Variant variant;        ///< Normalised, if `status` is Status::kOk.
  Status status = Status::kOk;
};

/// Splits records into normalised alleles. One per thread.
class AlleleSplitter {
 public:
  explicit AlleleSplitter(const Reference& reference)
      : contig_(reference.contigs()), normalize_(reference) {}

  /// Calls `visit(VcfAllele&)` for each ALT, in order.
  template <typename Visit>
  void for_each(const VcfRecord& record, Visit&& visit) {
    const auto contig = contig_(record.contig);
    std::size_t index = 0;
    for (std::string_view rest = record.alts; !rest.empty(); ++index) {
      const std::string_view alt = take_until(rest, ',');
      VcfAllele allele{
          index,
          alt,
          {contig.value_or(0), record.position, std::string(record.ref), std::string(alt)}};
      allele.status = contig ? normalize_(allele.variant) : Status::kUnknownContig;
      visit(allele);
    }
  }

 private:
  ContigLookup contig_;
  Normalizer normalize_;
};

/// The part of a record's INFO value that belongs to ALT number `index`: its own item if `number`,
/// the header's Number, is A or R, or if that is empty and there is one per ALT; otherwise all of
/// it. Throws InputError if the items are too many or too few for A or R.
std::string_view allele_value(const VcfRecord& record, std::string_view value, std::size_t index,
                              std::string_view number);

/// The ALT's item of AF, or "." unless there is one per ALT.
std::string_view allele_frequency(const VcfRecord& record, std::size_t index);

}  // namespace cisdex
