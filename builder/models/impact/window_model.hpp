#pragma once

#include <array>
#include <span>
#include <vector>

#include "builder/models/impact/motif_bank.hpp"
#include "schema/bytes.hpp"

namespace cisdex::impact {

/// A constant 1, then how far each dinucleotide's frequency on both strands is from even.
using Composition = std::array<float, 17>;

Composition composition_of(std::span<const Base> bases);

/// A logistic regression of open against closed windows. Composition is in it so that motifs need
/// not stand in for it; variants are scored by the factors alone.
struct WindowModel {
  std::vector<Factor> factors;
  Composition composition{};  ///< The weights.

  float composition_logit(const Composition& values) const;

  void save(ByteWriter& out) const;
  static WindowModel load(ByteReader& in);
};

/// Throws CorruptError unless the next float is from `low` to `high`.
float read_between(ByteReader& in, float low, float high);

}  // namespace cisdex::impact
