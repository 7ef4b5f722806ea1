#include "builder/motifs/motif.hpp"

#include <algorithm>
#include <cmath>

#include "schema/limits.hpp"

namespace cisdex {

std::array<float, 4> smoothed(const std::array<double, 4>& counts, double pseudo_frequency) {
  const double total = counts[0] + counts[1] + counts[2] + counts[3];
  std::array<float, 4> column{};
  for (std::size_t base = 0; base < 4; ++base) {
    const double frequency = total > 0 ? counts[base] / total : 0.25;
    column[base] = static_cast<float>((frequency + pseudo_frequency) / (1 + 4 * pseudo_frequency));
  }
  return column;
}

Motif resmoothed(Motif motif, double pseudo_frequency) {
  for (auto& column : motif.columns) {
    std::array<double, 4> frequencies{};
    std::ranges::transform(column, frequencies.begin(), [](float probability) {
      return std::max(0.0, probability * (1 + 4 * kPseudoFrequency) - kPseudoFrequency);
    });
    column = smoothed(frequencies, pseudo_frequency);
  }
  return motif;
}

Columns log_ratios(const Motif& motif) {
  Columns ratios = motif.columns;
  for (auto& column : ratios) {
    for (float& value : column) value = static_cast<float>(std::log(4.0 * value));
  }
  return ratios;
}

std::vector<MotifName> names_of(std::span<const Motif> motifs) {
  std::vector<MotifName> names;
  for (const Motif& motif : motifs) names.push_back({motif.id, motif.name});
  return names;
}

void save_motifs(std::span<const Motif> motifs, ByteWriter& out) {
  out.varint(motifs.size());
  for (const Motif& motif : motifs) {
    out.text(motif.id);
    out.text(motif.name);
    out.varint(motif.columns.size());
    for (const auto& column : motif.columns) {
      for (const float probability : column) out.fixed(probability);
    }
  }
}

std::vector<Motif> load_motifs(ByteReader& in) {
  const std::size_t count = in.count();
  ByteReader::require(count <= kMaxMotifs);
  std::vector<Motif> motifs(count);
  for (Motif& motif : motifs) {
    motif.id = in.text();
    motif.name = in.text();
    const std::size_t length = in.count();
    ByteReader::require(length > 0 && length <= kMaxMotifLength);
    motif.columns.resize(length);
    for (auto& column : motif.columns) {
      for (float& probability : column) {
        probability = in.fixed<float>();
        ByteReader::require(probability > 0 && probability <= 1);
      }
    }
  }
  return motifs;
}

}  // namespace cisdex
