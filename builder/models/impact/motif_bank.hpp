#pragma once

#include <span>
#include <vector>

#include "builder/models/impact/odds_kernel.hpp"
#include "cisdex/motif_name.hpp"

namespace cisdex::impact {

/// By column and base.
using Matrix = std::array<std::array<float, 4>, odds::kWidth>;

/// Bounds that keep every sum of odds far inside the range of a float.
inline constexpr float kMaxThreshold = 20;
inline constexpr float kMinRatio = 1e-3F;

/// A motif as the model uses it. A site's odds are the product of its bases' entries over
/// exp(threshold), and the motif's occupancy of a sequence is ln(1 + the sum of all sites' odds).
struct Factor {
  MotifName name;
  Matrix matrix{};  ///< Likelihood ratios against equally likely bases.
  float threshold = 0;
  float weight = 0;  ///< Of its occupancy, in the log-odds that a window is open.
};

/// The matrix whose ratios are proportional to exp(`logs`) in each column, with a mean of 1,
/// and then raised to kMinRatio.
Matrix matrix_of_logs(const Matrix& logs);

/// Every site of `bases`, with weight 1.
void lay_out(std::span<const Base> bases, odds::Sites& sites);
/// The same for a training window, whose sites weigh less the farther they are from its middle.
void lay_out_window(std::span<const Base> bases, odds::Sites& sites);

/// Factors packed for the SIMD loops. Occupancies come in rows of groups().size() elements, which
/// at() indexes by factor. Immutable, so threads may share it.
class MotifBank {
 public:
  /// Takes at least one factor.
  explicit MotifBank(std::span<const Factor> factors);

  std::span<const odds::Group> groups() const { return groups_; }

  /// One row.
  std::vector<odds::Lanes> occupancies(const odds::Sites& sites) const;
  /// Replaces `rows` with a row for each allele of up to odds::kBlock positions; see
  /// odds::substitute().
  void snv_occupancies(const Base* bases, std::size_t count, std::vector<odds::Lanes>& rows) const;

  /// Writes the weighted sum of each row.
  void logits(std::span<const odds::Lanes> rows, float* out) const {
    odds::weigh(rows, weights_, out);
  }
  float logit(std::span<const odds::Lanes> row) const;

 private:
  std::vector<odds::Group> groups_;
  std::vector<odds::Lanes> weights_;
};

/// One factor's entry in a row.
template <typename Row>
auto& at(Row& row, std::size_t factor) {
  return row[factor / odds::kLanes][factor % odds::kLanes];
}

}  // namespace cisdex::impact
