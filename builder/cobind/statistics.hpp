#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace cisdex {

/// A two-by-two table of counts: rows (a, b) and (c, d).
struct Fourfold {
  std::int64_t a = 0;
  std::int64_t b = 0;
  std::int64_t c = 0;
  std::int64_t d = 0;
};

/// The two-sided p-value of Fisher's exact test: the chance of a table no likelier than this one.
double fisher_exact(const Fourfold& table);

/// With a half added to each count, so that it is finite; NaN if a row or column is empty.
double log10_odds_ratio(const Fourfold& table);

/// Each test's q-value: the lowest false discovery rate at which it is a discovery.
std::vector<double> benjamini_hochberg(std::span<const double> p_values);

}  // namespace cisdex
