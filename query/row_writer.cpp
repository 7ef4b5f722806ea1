#include "cisdex/row_writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cisdex/error.hpp"
#include "query/cursor_state.hpp"
#include "query/row_filter.hpp"
#include "query/snv_text.hpp"

namespace cisdex {
namespace {

void append_json_string(std::string_view text, std::string& out) {
  out += '"';
  for (const char c : text) {
    if (c == '"' || c == '\\') out += '\\';
    if (static_cast<unsigned char>(c) < 0x20) {
      fmt::format_to(std::back_inserter(out), "\\u{:04x}", int{c});
    } else {
      out += c;
    }
  }
  out += '"';
}

void append_json_key(std::string_view name, std::string& out) {
  append_json_string(name, out += ',');
  out += ':';
}

void append_json_start(std::string_view contig, std::string& out) {
  append_json_string(contig, out += "{\"CHROM\":");
  out += ",\"POS\":";
}

void append_position(const Variant& variant, std::string& out) {
  const fmt::format_int text(variant.position + 1);
  out.append(text.data(), text.size());
}

void append_or_dot(const Column& column, const Hit& hit, std::string& out) {
  const std::size_t start = out.size();
  column.append(hit, out);
  if (out.size() == start) out += '.';
}

/// What the row-by-row code below prints for an SNV that is not known, or nullopt if that takes
/// more than its scores. `columns` are ID, AF, the scores and any percentiles.
std::optional<detail::SnvText::Shape> snv_shape(Format format, const ColumnOptions& options,
                                                std::span<const Column> columns) {
  const std::vector<Track>& tracks = options.tracks;
  const auto imported = [](Track track) { return track.state().imported; };
  if (columns.size() - 2 != tracks.size() * (options.percentiles ? 2 : 1) ||
      (format == Format::kVcf && (tracks.empty() || std::ranges::any_of(tracks, imported)))) {
    return std::nullopt;
  }
  detail::SnvText::Shape shape;
  for (std::size_t i = 0; i + 2 < columns.size(); ++i) {
    std::string label = "\t";
    if (format == Format::kVcf) label = (i == 0 ? "" : ";") + columns[i + 2].info_key + '=';
    if (format == Format::kJsonLines) append_json_key(columns[i + 2].name, label = "");
    shape.fields.push_back({label, tracks[i % tracks.size()], i >= tracks.size()});
  }
  const bool json = format == Format::kJsonLines;
  shape.start = [json](std::string_view contig) {
    std::string text;
    if (json) append_json_start(contig, text);
    return json ? text : std::string(contig) + '\t';
  };
  shape.alleles = [format](char ref, char alt) {
    return format == Format::kTsv ? fmt::format("\t{}\t{}\t.\t.", ref, alt)
           : format == Format::kVcf
               ? fmt::format("\t.\t{}\t{}\t.\t.\t", ref, alt)
               : fmt::format(R"(,"REF":"{}","ALT":"{}","ID":null,"AF":null)", ref, alt);
  };
  shape.missing = json ? "null" : ".";
  shape.end = json ? ",\"REASON\":null}\n" : "\n";
  return shape;
}

}  // namespace

RowWriter::RowWriter(Store store, Format format, const ColumnOptions& columns, Filter filter)
    : store_(std::move(store)),
      format_(format),
      filter_(std::make_unique<detail::RowFilter>(std::move(filter), columns.tracks)),
      columns_{id_column(), frequency_column()} {
  std::ranges::move(make_columns(store_, columns), std::back_inserter(columns_));
  if (auto shape = snv_shape(format, columns, columns_); shape && !filter_->looks_at_scores()) {
    snv_text_ = std::make_unique<detail::SnvText>(*std::move(shape));
  }
  if (format != Format::kTsv) columns_.push_back(status_column());
}

RowWriter::~RowWriter() = default;

std::string RowWriter::header() const {
  std::string text;
  if (format_ == Format::kTsv) {
    text = "#CHROM\tPOS\tREF\tALT";
    for (const Column& column : columns_) text += '\t' + column.name;
    text += '\n';
  } else if (format_ == Format::kVcf) {
    text = "##fileformat=VCFv4.2\n##source=cisdex\n";
    for (const Contig& contig : store_.contigs().list()) {
      text += fmt::format("##contig=<ID={},length={}>\n", contig.name, contig.length);
    }
    for (const Column& column : std::span(columns_).subspan(1)) text += column.vcf_header();
    text += "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n";
  }
  return text;
}

void RowWriter::append(const Hit& hit, std::string& out) const {
  if (!filter_->keeps(hit)) return;
  if (hit.status() == Status::kUnknownContig) throw UsageError("the variant's contig is unknown");
  if (format_ == Format::kTsv) append_tsv(hit, out);
  if (format_ == Format::kVcf) append_vcf(hit, out);
  if (format_ == Format::kJsonLines) append_json(hit, out);
}

void RowWriter::append_tsv(const Hit& hit, std::string& out) const {
  const Variant& variant = hit.variant();
  (out += store_.contigs()[variant.contig].name) += '\t';
  append_position(variant, out);
  (((out += '\t') += variant.ref) += '\t') += variant.alt;
  for (const Column& column : columns_) append_or_dot(column, hit, out += '\t');
  out += '\n';
}

void RowWriter::append_vcf(const Hit& hit, std::string& out) const {
  const Variant& variant = hit.variant();
  (out += store_.contigs()[variant.contig].name) += '\t';
  append_position(variant, out);
  append_or_dot(columns_[0], hit, out += '\t');
  ((((out += '\t') += variant.ref) += '\t') += variant.alt) += "\t.\t.\t";
  const std::size_t info = out.size();
  for (const Column& column : std::span(columns_).subspan(1)) {
    const std::size_t before = out.size();
    if (before > info) out += ';';
    (out += column.info_key) += '=';
    const std::size_t value = out.size();
    column.append_vcf(hit, out);
    if (out.size() == value) out.resize(before);
  }
  out += out.size() == info ? ".\n" : "\n";
}

void RowWriter::append_json(const Hit& hit, std::string& out) const {
  const Variant& variant = hit.variant();
  append_json_start(store_.contigs()[variant.contig].name, out);
  append_position(variant, out);
  append_json_string(variant.ref, out += ",\"REF\":");
  append_json_string(variant.alt, out += ",\"ALT\":");
  std::string value;
  for (const Column& column : columns_) {
    append_json_key(column.name, out);
    value.clear();
    column.append(hit, value);
    // A VCF's own numbers may be spelt in ways that JSON forbids, such as ".5".
    const auto number = column.type[0] == 'S' ? std::nullopt : Decimal::parse(value);
    if (value.empty() || number) {
      out += number ? number->text() : "null";
    } else {
      append_json_string(value, out);
    }
  }
  out += "}\n";
}

void RowWriter::append(Cursor& cursor, const Region& region, std::string& out) const {
  if (filter_->rows() == Rows::kKnown) {
    for (const Hit& hit : cursor.scan(region, Rows::kKnown)) append(hit, out);
    return;
  }
  for (const Region& built : cursor.state().snapshot().catalog().built.within(region)) {
    for (const Region& block : cut(built, kBlockSize)) append_block(cursor.state(), block, out);
  }
}

void RowWriter::append_block(detail::CursorState& cursor, const Region& region,
                             std::string& out) const {
  // Positions that are marked go row by row. The others are copied in bulk, or cannot pass.
  std::bitset<kBlockSize> marked;
  std::optional<detail::SnvText::Block> bulk;
  if (snv_text_) {
    bulk.emplace(*snv_text_, cursor, region);
  } else {
    marked = filter_->looks_at_scores() ? filter_->candidates(cursor, region) : ~marked;
  }
  const std::vector<Hit> all_listed = cursor.listed(region, Rows::kAll);
  for (const Hit& hit : all_listed) marked.set(hit.variant().position % kBlockSize);

  std::span<const Hit> listed = all_listed;
  std::vector<Hit> hits;
  Position next = region.begin;
  for (Position position = next; position < region.end; ++position) {
    if (!marked[static_cast<std::size_t>(position) % kBlockSize]) continue;
    if (bulk) bulk->append(next, position, out);
    next = position + 1;
    while (!listed.empty() && listed[0].variant().position < position) listed = listed.subspan(1);
    hits.clear();
    cursor.append_rows({region.contig, position, next}, listed, hits);
    for (const Hit& hit : hits) append(hit, out);
  }
  if (bulk) bulk->append(next, region.end, out);
}

bool RowWriter::append_unknown(std::string_view id, std::string& out) const {
  if (format_ == Format::kVcf) return false;
  const auto others = std::span(columns_).subspan(1);
  if (format_ == Format::kTsv) {
    (out += ".\t.\t.\t.\t") += id;
    for (std::size_t i = 0; i < others.size(); ++i) out += "\t.";
    out += '\n';
  } else {
    append_json_string(id, out += R"({"CHROM":null,"POS":null,"REF":null,"ALT":null,"ID":)");
    for (const Column& column : others) {
      append_json_key(column.name, out);
      out += "null";
    }
    out += "}\n";
  }
  return true;
}

}  // namespace cisdex
