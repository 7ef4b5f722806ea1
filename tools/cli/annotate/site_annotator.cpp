#include "tools/cli/annotate/site_annotator.hpp"

namespace cisdex::cli {

std::vector<Column> info_columns(const AnnotateRequest& request) {
  std::vector<Column> columns = request.columns;
  columns.push_back(status_column());
  return columns;
}

SiteAnnotator::SiteAnnotator(const OpenStore& store, std::span<const Column> columns)
    : columns_(columns),
      cursor_(store.cursor()),
      contig_(store.store().contigs()),
      values_(columns.size()) {}

const std::vector<std::string>& SiteAnnotator::values(const VcfRecord& record, Tally& tally) {
  constexpr ContigId kAbsent = ~ContigId{0};
  const ContigId contig = contig_(record.contig).value_or(kAbsent);
  for (std::string& value : values_) value.clear();
  std::size_t alts = 0;
  for (std::string_view rest = record.alts; !rest.empty(); ++alts) {
    const Hit hit = cursor_.find(Variant{contig, record.position, std::string(record.ref),
                                         std::string(take_until(rest, ','))});
    tally.add(hit.status());
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      std::string& value = values_[i];
      if (alts > 0) value += ',';
      const std::size_t start = value.size();
      columns_[i].append_vcf(hit, value);
      if (value.size() == start) value += '.';
    }
  }
  for (std::string& value : values_) {
    // Number=A allows no value at all on a record without an ALT.
    if (record.alts == "." || value.find_first_not_of(".,") == std::string::npos) value.clear();
  }
  return values_;
}

}  // namespace cisdex::cli
