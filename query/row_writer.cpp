#include "cisdex/row_writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cisdex/error.hpp"
#include "query/cursor_state.hpp"
#include "query/snv_text.hpp"
#include "schema/text.hpp"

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

void append_position(const Variant& variant, std::string& out) {
  const fmt::format_int text(variant.position + 1);
  out.append(text.data(), text.size());
}

void append_or_dot(const Column& column, const Hit& hit, std::string& out) {
  const std::size_t start = out.size();
  column.append(hit, out);
  if (out.size() == start) out += '.';
}

void require_factor(const std::vector<Track>& tracks, const std::string& factor) {
  std::vector<std::string> names;
  for (const Track track : tracks) {
    for (const MotifName& motif : track.motifs()) {
      if (MotifEffect{&motif}.is(factor)) return;
      names.push_back(motif.factor);
    }
  }
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  throw InputError(
      fmt::format("these tracks have no motif {}; {}", quote(factor), suggest(factor, names)));
}

}  // namespace

RowWriter::RowWriter(Store store, Format format, ColumnOptions columns, Filter filter)
    : store_(std::move(store)),
      format_(format),
      filter_(std::move(filter)),
      columns_{id_column(), frequency_column()} {
  std::ranges::move(make_columns(store_, columns), std::back_inserter(columns_));
  tracks_ = std::move(columns.tracks);
  for (const std::string& factor : filter_.factors) require_factor(tracks_, factor);
  const bool only_scores = columns_.size() == tracks_.size() + 2;
  if (format != Format::kTsv) {
    columns_.push_back(status_column());
  } else if (only_scores && filter_.rows == Rows::kAll && !filter_.min_percentile &&
             filter_.factors.empty()) {
    snv_text_ = std::make_unique<detail::SnvText>(tracks_);
  }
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

bool RowWriter::keeps(const Hit& hit) const {
  const auto ranks_high = [&](Track track) {
    return hit.percentile(track).value_or(-1) >= *filter_.min_percentile;
  };
  const auto disturbs_factor = [&](Track track) {
    return std::ranges::any_of(hit.motifs(track), [&](const MotifEffect& effect) {
      return std::ranges::any_of(filter_.factors, [&](const auto& name) { return effect.is(name); });
    });
  };
  return (filter_.rows == Rows::kAll || hit.known()) &&
         (!filter_.min_percentile || std::ranges::any_of(tracks_, ranks_high)) &&
         (filter_.factors.empty() || std::ranges::any_of(tracks_, disturbs_factor));
}

void RowWriter::append(const Hit& hit, std::string& out) const {
  if (!keeps(hit)) return;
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
  append_json_string(store_.contigs()[variant.contig].name, out += "{\"CHROM\":");
  append_position(variant, out += ",\"POS\":");
  append_json_string(variant.ref, out += ",\"REF\":");
  append_json_string(variant.alt, out += ",\"ALT\":");
  std::string value;
  for (const Column& column : columns_) {
    append_json_string(column.name, out += ',');
    out += ':';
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
  if (!snv_text_) {
    for (const Hit& hit : cursor.scan(region, filter_.rows)) append(hit, out);
    return;
  }
  detail::CursorState& state = cursor.state();
  std::vector<Hit> hits;
  for (const Region& built : state.snapshot().catalog().built.within(region)) {
    for (const Region& block : cut(built, kBlockSize)) {
      detail::SnvText::Block snvs(*snv_text_, state, block);
      // Only the positions that have a listed variant take the slow way.
      const std::vector<Hit> listed = state.listed(block, Rows::kAll);
      Position next = block.begin;
      for (std::size_t i = 0; i < listed.size(); ++i) {
        const Position position = listed[i].variant().position;
        if (position < next) continue;
        snvs.append(next, position, out);
        next = position + 1;
        hits.clear();
        state.append_rows({block.contig, position, next}, std::span(listed).subspan(i), hits);
        for (const Hit& hit : hits) append_tsv(hit, out);
      }
      snvs.append(next, block.end, out);
    }
  }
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
      append_json_string(column.name, out += ',');
      out += ":null";
    }
    out += "}\n";
  }
  return true;
}

}  // namespace cisdex
