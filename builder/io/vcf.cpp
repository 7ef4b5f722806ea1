#include "builder/io/vcf.hpp"

#include <htslib/kstring.h>
#include <htslib/vcf.h>

#include <algorithm>

#include "builder/io/bcf_reader.hpp"
#include "builder/io/fields.hpp"

namespace cisdex {

std::optional<VcfRecord> VcfRecord::parse(std::string_view line) {
  if (line.starts_with('#') || is_blank(line)) return std::nullopt;
  const auto field = [&line] { return trim(take_until(line, '\t')); };
  VcfRecord record;
  record.contig = field();
  const std::string_view position = field();
  record.id = field();
  record.ref = field();
  record.alts = field();
  if (record.contig.empty() || record.ref.empty() || record.alts.empty()) {
    throw InputError("a VCF record needs CHROM, POS, ID, REF and ALT, separated by tabs");
  }
  record.position = std::max<Position>(integer_cell(position, "POS"), -1) - 1;
  if (record.position < -1) throw InputError("POS is negative");
  field();
  field();
  record.info = field();
  return record;
}

std::optional<std::string_view> VcfRecord::info_value(std::string_view key) const {
  for (std::string_view rest = info; !rest.empty();) {
    std::string_view entry = take_until(rest, ';');
    if (entry.starts_with(key) && take_until(entry, '=') == key) return entry;
  }
  return std::nullopt;
}

std::string_view header_attribute(std::string_view line, std::string_view key) {
  take_until(line, '<');
  while (!line.empty()) {
    const std::string_view name = trim(take_until(line, '='));
    const bool quoted = line.starts_with('"');
    std::size_t end = quoted ? 1 : line.find_first_of(",>");
    while (quoted && end < line.size() && line[end] != '"') end += line[end] == '\\' ? 2 : 1;
    end = std::min(end, line.size());
    if (name == key) return quoted ? line.substr(1, end - 1) : line.substr(0, end);
    line.remove_prefix(end);
    take_until(line, ',');
  }
  return {};
}

VariantFormat variant_format(hFILE& stream, std::string_view path) {
  htsFormat format{};
  hts_detect_format(&stream, &format);
  if (format.format == bcf) return VariantFormat::kBcf;
  const bool named = path.ends_with(".vcf") || path.ends_with(".vcf.gz");
  return format.format == vcf || named ? VariantFormat::kVcf : VariantFormat::kOther;
}

/// Turns BCF into the text that the rest of the program reads.
class VcfFile::Bcf {
 public:
  Bcf(OwnedStream stream, const std::string& path) : reader_(std::move(stream), path) {
    if (bcf_hdr_set_samples(&reader_.header(), nullptr, 0) != 0 ||
        bcf_hdr_format(&reader_.header(), 0, &text_) != 0) {
      reader_.damaged();
    }
  }
  Bcf(const Bcf&) = delete;
  ~Bcf() { ks_free(&text_); }

  /// Valid until the first next().
  std::string_view header_text() const { return trim({text_.s, text_.l}); }

  bool next(Lines& lines) {
    text_.l = 0;
    lines.first_line = reader_.count() + 1;
    while (text_.l < (1U << 18) && reader_.next(*record_)) {
      if (vcf_format(&reader_.header(), record_.get(), &text_) != 0) reader_.damaged();
    }
    lines.text.assign(text_.s, text_.l);
    return !lines.text.empty();
  }

 private:
  BcfReader reader_;
  OwnedRecord record_{bcf_init()};
  kstring_t text_ = KS_INITIALIZE;
};

VcfFile::VcfFile(OwnedStream stream, const std::string& path) : path_(path) {
  if (variant_format(*stream, path) == VariantFormat::kBcf) {
    bcf_ = std::make_unique<Bcf>(std::move(stream), path);
    for (const std::string_view line : split(bcf_->header_text(), '\n')) header_.emplace_back(line);
    return;
  }
  text_.emplace(std::move(stream), path);
  path_ = text_->path();
  for (std::string_view line; text_->next(line);) {
    if (is_blank(line)) continue;
    if (!line.starts_with('#')) text_->fail("expected a VCF header, ending in a #CHROM line");
    header_.emplace_back(line);
    if (lower(line).starts_with("#chrom")) return;
  }
  fail_at(path_, 0, "has no #CHROM line, so it is not a VCF file");
}

VcfFile::~VcfFile() = default;

std::string_view VcfFile::info_line(std::string_view key) const {
  for (const std::string& line : header_) {
    if (line.starts_with("##INFO=") && header_attribute(line, "ID") == key) return line;
  }
  return {};
}

void VcfFile::check_assembly(const Contigs& contigs) const {
  for (std::size_t i = 0; i < header_.size(); ++i) {
    if (!header_[i].starts_with("##contig=")) continue;
    if (const auto length = parse_integer(header_attribute(header_[i], "length"))) {
      at_line(path_, i + 1,
              [&] { contigs.check_length(header_attribute(header_[i], "ID"), *length); });
    }
  }
}

bool VcfFile::next(Lines& lines) { return bcf_ ? bcf_->next(lines) : text_->next(lines); }

void VcfFile::use_threads() {
  if (text_) text_->use_threads();
}

}  // namespace cisdex
