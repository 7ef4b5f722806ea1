#pragma once

#include <memory>
#include <string>
#include <vector>

#include "builder/import/staging.hpp"
#include "builder/io/hts.hpp"
#include "builder/io/text_file.hpp"
#include "builder/util/reporter.hpp"

namespace cisdex {

/// A column or INFO key, and the track that it becomes.
struct ScoreField {
  std::string name;
  std::string track;
};

/// Which fields to import.
struct FieldChoice {
  std::vector<std::string> fields;  ///< Each FIELD or TRACK=FIELD; empty for all the numeric ones.
  std::string prefix;               ///< Of every track's name.

  /// Those chosen, or else the `numeric` ones. Throws InputError if that leaves none.
  std::vector<ScoreField> resolve(const std::vector<std::string>& numeric) const;
};

/// A file of other people's scores.
class ScoreFile {
 public:
  virtual ~ScoreFile() = default;

  const std::vector<ScoreField>& fields() const { return fields_; }
  /// Stages every row, with a value per field. Throws InputError.
  virtual void read(Staging& staging) = 0;

 protected:
  std::vector<ScoreField> fields_;
};

/// Tells a bigWig, a VCF or BCF and a table apart by their content.
std::unique_ptr<ScoreFile> open_scores(const std::string& path, const FieldChoice& choice,
                                       Reporter& reporter);

// The rest is for the kinds of file.

std::unique_ptr<ScoreFile> open_table_scores(TextFile file, const FieldChoice& choice,
                                             Reporter& reporter);
std::unique_ptr<ScoreFile> open_vcf_scores(OwnedStream stream, const std::string& path,
                                           const FieldChoice& choice);
std::unique_ptr<ScoreFile> open_bigwig_scores(const std::string& path, const FieldChoice& choice);

}  // namespace cisdex
