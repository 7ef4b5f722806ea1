#include "builder/genome/file_context.hpp"

#include "builder/genome/peaks.hpp"

namespace cisdex {

FileContext::FileContext(const ContextFiles& files, const Contigs& contigs, Reporter& reporter) {
  if (!files.peaks.empty()) peaks_ = read_peaks(files.peaks, contigs, reporter);

  if (!files.open.empty()) open_ = read_open_regions(files.open, contigs);
}

void FileContext::fill(Stretch& stretch) const {
  const Region near = widened(stretch.region, kContextReach);
  if (peaks_) stretch.peaks = peaks_->overlapping(near);
  if (open_) stretch.open = open_->overlapping(near);
  if (footprints_) stretch.footprints = footprints_->overlapping(near);
}

}  // namespace cisdex
