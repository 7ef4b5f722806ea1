#include "builder/genome/file_context.hpp"

#include "builder/footprints/read_footprints.hpp"
#include "builder/genome/open_regions.hpp"
#include "builder/genome/peaks.hpp"
#include "cisdex/error.hpp"

namespace cisdex {

FileContext::FileContext(const ContextFiles& files, const Contigs& contigs, Reporter& reporter) {
  if (!files.peaks.empty()) peaks_ = read_peaks(files.peaks, contigs, reporter);
  if (!files.conservation.empty())
    conservation_ = Conservation::open(files.conservation, contigs, reporter);
  if (!files.open.empty()) open_ = read_open_regions(files.open, contigs, reporter);
  if (!files.footprints.empty()) {
    footprints_ = read_footprints(files.footprints, files.tissues, contigs, reporter);
    footprint_motifs_ = footprints_->motifs();
    std::ranges::sort(footprint_motifs_);
  } else if (!files.tissues.empty()) {
    throw UsageError("--tissues picks among --footprints, and none were given");
  }
}

void FileContext::fill(Stretch& stretch) const {
  const Region near = widened(stretch.region, kContextReach);
  if (peaks_) stretch.peaks = peaks_->overlapping(near);
  if (conservation_) stretch.conservation = conservation_->values(stretch.region);
  if (open_) stretch.open = open_->overlapping(near);
  if (footprints_) stretch.footprints = footprints_->overlapping(stretch.region);
}

}  // namespace cisdex
