#pragma once

#include <memory>

#include "builder/genome/reference.hpp"
#include "builder/genome/stretch.hpp"

namespace cisdex {

/// What is known of a cell type beyond the sequence. Thread-safe.
class Context {
 public:
  virtual ~Context() = default;

  /// Sets the layers that it has, for `stretch.region`.
  virtual void fill(Stretch& stretch) const = 0;
};

/// A reference with its context. Cheap to copy, and thread-safe.
struct Genome {
  std::shared_ptr<const Reference> reference;
  std::shared_ptr<const Context> context;  ///< May be null.

  const Contigs& contigs() const { return reference->contigs(); }

  /// `region` may overhang its contig.
  Stretch fetch(const Region& region) const {
    Stretch stretch = Stretch::of_letters(reference->letters(region));
    stretch.region = region;
    if (context) context->fill(stretch);
    return stretch;
  }
};

/// `region` and `margin` more on each side.
inline Region widened(const Region& region, Position margin) {
  return {region.contig, region.begin - margin, region.end + margin};
}

}  // namespace cisdex
