#pragma once

#include <optional>
#include <string>
#include <vector>

#include "builder/footprints/footprint_set.hpp"
#include "builder/genome/conservation.hpp"
#include "builder/genome/genome.hpp"
#include "builder/genome/site_index.hpp"
#include "builder/util/reporter.hpp"

namespace cisdex {

/// The user's context files; any may be left empty.
struct ContextFiles {
  std::string peaks;
  std::vector<std::string> open;
  std::vector<std::string> footprints;
  std::string conservation;
  /// If not empty, only footprints from these tissues are read.
  std::vector<std::string> tissues;
};

/// Context read from the user's files.
class FileContext final : public Context {
 public:
  /// Throws InputError.
  FileContext(const ContextFiles& files, const Contigs& contigs, Reporter& reporter);

  void fill(Stretch& stretch) const override;

  const std::optional<SiteIndex<Peak>>& peaks() const { return peaks_; }
  /// The motif names that the footprints use, sorted.
  const std::vector<std::string>& footprint_motifs() const { return footprint_motifs_; }

 private:
  std::optional<SiteIndex<Peak>> peaks_;
  std::optional<SiteIndex<Interval>> open_;
  std::optional<FootprintSet> footprints_;
  std::vector<std::string> footprint_motifs_;
  std::unique_ptr<const Conservation> conservation_;
};

}  // namespace cisdex
