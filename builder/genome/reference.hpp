#pragma once

#include <string>

#include "cisdex/contigs.hpp"
#include "schema/bases.hpp"

namespace cisdex {

/// A reference sequence. Thread-safe.
class Reference {
 public:
  virtual ~Reference() = default;

  virtual const Contigs& contigs() const = 0;
  /// The letters of `region` in their own case, with N where it overhangs the contig.
  std::string letters(const Region& region) const;

 protected:
  /// Writes the letters of a non-empty region that lies on its contig.
  virtual void read(const Region& region, char* out) const = 0;
};

/// Normalises variants against a reference, remembering the sequence last read. One per thread.
class Normalizer {
 public:
  explicit Normalizer(const Reference& reference) : reference_(&reference) {}

  /// See normalize().
  Status operator()(Variant& variant);

 private:
  const Reference* reference_;
  Region loaded_;
  std::string letters_;
};

}  // namespace cisdex
