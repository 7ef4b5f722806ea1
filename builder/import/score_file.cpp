#include "builder/import/score_file.hpp"

#include "builder/io/bigwig_reader.hpp"
#include "builder/io/vcf.hpp"

namespace cisdex {

std::vector<ScoreField> FieldChoice::resolve(const std::vector<std::string>& numeric) const {
  std::vector<ScoreField> chosen;
  for (const std::string& field : fields) {
    const std::size_t equals = field.find('=');
    const std::size_t name = equals == std::string::npos ? 0 : equals + 1;
    chosen.push_back({field.substr(name), prefix + field.substr(0, equals)});
  }
  if (!fields.empty()) return chosen;
  for (const std::string& name : numeric) {
    // Every query has a column AF already.
    chosen.push_back({name, prefix + name == "AF" ? "imported_AF" : prefix + name});
  }
  if (chosen.empty()) throw InputError("has no numeric field; name one with --fields");
  return chosen;
}

std::unique_ptr<ScoreFile> open_scores(const std::string& path, const FieldChoice& choice,
                                       Reporter& reporter) {
  if (is_bigwig(path)) return open_bigwig_scores(path, choice);
  OwnedStream stream = open_stream(path);
  if (variant_format(*stream, path) == VariantFormat::kOther) {
    return open_table_scores(TextFile(std::move(stream), path), choice, reporter);
  }
  return open_vcf_scores(std::move(stream), path, choice);
}

}  // namespace cisdex
