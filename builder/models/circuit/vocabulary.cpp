#include "builder/models/circuit/vocabulary.hpp"

#include <cmath>

namespace cisdex::circuit {

Vocabulary Vocabulary::load(ByteReader& in) {
  Vocabulary vocabulary;
  vocabulary.motifs = load_motifs(in);
  vocabulary.thresholds = in.array<float>();
  ByteReader::require(vocabulary.thresholds.size() == vocabulary.motifs.size());
  for (const float threshold : vocabulary.thresholds) ByteReader::require(!std::isnan(threshold));
  vocabulary.bare_names.resize(in.count());
  for (std::string& name : vocabulary.bare_names) name = in.text();
  const std::uint64_t flank = in.varint();
  ByteReader::require(flank <= kMaxFlank);
  vocabulary.flank = static_cast<Position>(flank);
  return vocabulary;
}

void Vocabulary::save(ByteWriter& out) const {
  save_motifs(motifs, out);
  out.array(thresholds);
  out.varint(bare_names.size());
  for (const std::string& name : bare_names) out.text(name);
  out.varint(flank);
}

std::vector<MotifName> Vocabulary::names() const {
  std::vector<MotifName> all = names_of(motifs);
  for (const std::string& name : bare_names) all.push_back({name, name});
  return all;
}

}  // namespace cisdex::circuit
