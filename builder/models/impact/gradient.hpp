#pragma once

#include <span>
#include <vector>

#include "builder/models/impact/window_model.hpp"

namespace cisdex::impact {

/// The gradient of the cross-entropy of some windows under a WindowModel. One per thread.
class Gradient {
 public:
  explicit Gradient(std::size_t groups);

  void clear();
  /// Adds one window's part, times `importance`. `bank` holds the model's factors.
  void add(const WindowModel& model, const MotifBank& bank, std::span<const Base> bases, bool open,
           float importance);
  void add(const Gradient& other);

  /// By the logs that matrix_of_logs() made `matrix` from.
  Matrix by_logs(std::size_t factor, const Matrix& matrix) const;
  float by_threshold(std::size_t factor) const;
  float by_weight(std::size_t factor) const { return at(weights_, factor); }
  const Composition& by_composition() const { return composition_; }

 private:
  std::vector<odds::Matrices> log_ratios_;
  std::vector<odds::Lanes> weights_;
  Composition composition_{};

  odds::Sites sites_;
  std::vector<odds::Strands> terms_;
};

}  // namespace cisdex::impact
