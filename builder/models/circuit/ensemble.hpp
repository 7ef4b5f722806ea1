#pragma once

#include <span>
#include <vector>

#include "builder/models/circuit/network.hpp"
#include "schema/bytes.hpp"

namespace cisdex::circuit {

inline constexpr std::size_t kMaxHiddenLayers = 4;
inline constexpr std::size_t kMaxUnits = 512;
inline constexpr std::size_t kMaxReplicates = 64;

/// Trained networks of one shape, laid side by side so that a SIMD lane runs each.
class Ensemble {
 public:
  explicit Ensemble(std::span<const Network> networks);
  /// Reads what save() wrote.
  explicit Ensemble(ByteReader& in);
  void save(ByteWriter& out) const;

  std::size_t inputs() const { return shape_[0]; }
  /// The mean of the networks' log-odds.
  float log_odds(OnesView ones) const;

 private:
  /// The number of weights in one network.
  std::size_t weights_each() const;

  Shape shape_;
  std::size_t replicates_ = 0;
  /// By bundle of networks, layer, source unit (the bias last), target unit and network.
  std::vector<float> weights_;
};

}  // namespace cisdex::circuit
