#include "builder/genome/reference.hpp"

#include <algorithm>

#include "schema/normalize.hpp"

namespace cisdex {

std::string Reference::letters(const Region& region) const {
  std::string result(region.size(), 'N');
  const Region inside{region.contig, std::max<Position>(region.begin, 0),
                      std::min(region.end, contigs()[region.contig].length)};
  if (inside.size() > 0) read(inside, result.data() + (inside.begin - region.begin));
  return result;
}

Status Normalizer::operator()(Variant& variant) {
  const ContigId contig = variant.contig;
  return normalize(variant, reference_->contigs()[contig].length, [this, contig](Position at) {
    if (contig != loaded_.contig || at < loaded_.begin || at >= loaded_.end) {
      loaded_ = {contig, at - 128, at + 4096};
      letters_ = reference_->letters(loaded_);
    }
    return base_of(letters_[at - loaded_.begin]);
  });
}

}  // namespace cisdex
