#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "builder/genome/genome.hpp"
#include "builder/genome/site_index.hpp"
#include "builder/util/reporter.hpp"

namespace cisdex {

/// One training example.
struct Window {
  Stretch stretch;
  bool open = false;
  float strength = 0.5;  ///< Of the peak that it is, or that it was matched to.
};

/// All the open windows, then all the closed ones.
using Windows = std::vector<Window>;

struct WindowOptions {
  Position size = 300;
  int negatives_per_positive = 1;
  std::uint64_t seed = 1;
  /// Contigs to take no window from.
  std::vector<ContigId> held_out;
};

/// A window around each peak's summit, and windows clear of all peaks that match those in GC and
/// repeat content; fewer if the genome runs out. Windows with N are skipped and counted. Throws
/// InputError if either set is empty.
Windows sample_windows(const Genome& genome, const SiteIndex<Peak>& peaks,
                       const WindowOptions& options, Reporter& reporter);

/// The user's own sets, of any lengths and without context.
Windows read_windows(const std::string& positives, const std::string& negatives);

}  // namespace cisdex
