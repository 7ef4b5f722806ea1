#pragma once

// Estimates from a fixed sample of the built regions, so every shard gets the same ones.

#include "builder/genome/genome.hpp"
#include "builder/models/model.hpp"
#include "schema/regions.hpp"

namespace cisdex {

/// Up to `count` evenly spaced blocks of `regions`; all of them if there are no more.
std::vector<Region> sample_blocks(const RegionSet& regions, std::size_t count);

/// About how many of the positions are A, C, G or T.
double estimate_bases(const Reference& reference, const RegionSet& regions);

/// The standard deviation of the model's SNV scores over `regions`, erring low.
double estimate_deviation(const Model& model, const Genome& genome, const RegionSet& regions);

}  // namespace cisdex
