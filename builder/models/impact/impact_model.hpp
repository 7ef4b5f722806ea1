#pragma once

#include "builder/models/impact/calibration.hpp"
#include "builder/models/impact/window_model.hpp"
#include "builder/models/model.hpp"

namespace cisdex::impact {

/// Scores variants as docs/impact.md defines.
class ImpactModel final : public Model {
 public:
  ImpactModel(WindowModel windows, KmerTable table, const Calibration& calibration);

  const WindowModel& window_model() const { return windows_; }
  const KmerTable& table() const { return table_; }
  const Calibration& calibration() const { return calibration_; }

  const ModelTraits& traits() const override { return traits_; }
  void score_snvs(const Stretch& stretch, Interval range, SnvScores& scores) const override;
  VariantScore score(const Stretch& stretch, const Variant& variant) const override;
  /// Each k-mer's share of the score, in the score's units.
  std::vector<Contribution> kmers(const Stretch& stretch, const Variant& variant) const override;
  float classify(const Stretch& window) const override;
  void save(ByteWriter& out) const override;

 private:
  using Row = std::span<const odds::Lanes>;

  struct Alleles {
    std::vector<odds::Lanes> ref;  ///< Occupancies.
    std::vector<odds::Lanes> alt;
    Evidence evidence;
    float context = 1;
  };

  Alleles alleles(const Stretch& stretch, const Variant& variant) const;
  VariantScore score_of(const Evidence& evidence, Row ref, Row alt, float context) const;
  std::vector<MotifChange> main_motifs(Row ref, Row alt, float change) const;

  WindowModel windows_;
  MotifBank bank_;
  KmerTable table_;
  Calibration calibration_;
  ModelTraits traits_;
};

}  // namespace cisdex::impact
