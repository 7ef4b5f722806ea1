#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "builder/io/text_file.hpp"
#include "cisdex/contigs.hpp"

namespace cisdex {

/// The site columns of one VCF line, as views into it. Genotypes are never looked at.
struct VcfRecord {
  std::string_view contig;
  Position position = 0;  ///< 0-based.
  std::string_view id;
  std::string_view ref;
  std::string_view alts;  ///< Separated by commas.
  std::string_view info;  ///< Empty if the line stops before INFO.

  /// nullopt for a blank or `#` line. Throws InputError.
  static std::optional<VcfRecord> parse(std::string_view line);

  /// The value of an INFO key: empty for a flag, nullopt if absent.
  std::optional<std::string_view> info_value(std::string_view key) const;
};

/// The value of `key` in a header line such as `##INFO=<ID=AF,Number=A,...>`, or empty.
std::string_view header_attribute(std::string_view line, std::string_view key);

enum class VariantFormat { kVcf, kBcf, kOther };

/// Tells from the first bytes, which stay unread, or else from the name.
VariantFormat variant_format(hFILE& stream, std::string_view path);

/// A VCF or BCF file, read as VCF text. BCF records come without their genotypes.
class VcfFile {
 public:
  /// Reads the header. Throws InputError if the file is neither VCF nor BCF.
  explicit VcfFile(const std::string& path) : VcfFile(open_stream(path), path) {}
  VcfFile(OwnedStream stream, const std::string& path);
  ~VcfFile();

  const std::string& path() const { return path_; }
  /// The `##` lines and, last, the `#CHROM` line.
  const std::vector<std::string>& header() const { return header_; }
  /// The `##INFO` line of `key`, or empty.
  std::string_view info_line(std::string_view key) const;
  /// Throws InputError if the header gives a contig another length than `contigs` does.
  void check_assembly(const Contigs& contigs) const;

  /// More record lines; false after the last.
  bool next(Lines& lines);
  /// Decompresses on all threads from here on.
  void use_threads();

 private:
  class Bcf;

  std::string path_;
  std::vector<std::string> header_;
  std::optional<TextFile> text_;
  std::unique_ptr<Bcf> bcf_;
};

}  // namespace cisdex
