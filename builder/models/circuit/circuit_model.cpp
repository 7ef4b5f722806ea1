#include "builder/models/circuit/circuit_model.hpp"

namespace cisdex::circuit {
namespace {

/// ln 20: a centiSNP changes the odds of binding at least 20-fold.
constexpr float kMinChange = 2.9957323F;
/// Positions scored at a time, so that their bindings stay in the cache.
constexpr Position kTile = 4000;

/// Builds one variant's REF and ALT vectors, a motif at a time. Reused from variant to variant.
class Alleles {
 public:
  explicit Alleles(const Ensemble& ensemble)
      : ensemble_(ensemble),
        unbound_(ensemble.log_odds({})),
        ref_(ensemble.inputs() + 1),
        alt_(ensemble.inputs() + 1),
        cleared_(ensemble.inputs() + 1) {}

  void clear() { ref_size_ = alt_size_ = cleared_size_ = 0; }

  /// Each list is written whether it grows or not: no branch could predict that.
  void add(MotifChange motif) {
    ref_[ref_size_] = alt_[alt_size_] = static_cast<std::uint16_t>(motif.motif);
    cleared_[cleared_size_] = motif;
    ref_size_ += motif.change < kMinChange ? 1 : 0;
    alt_size_ += motif.change > -kMinChange ? 1 : 0;
    cleared_size_ += std::abs(motif.change) >= kMinChange ? 1 : 0;
  }

  std::span<const MotifChange> cleared() const { return {cleared_.data(), cleared_size_}; }

  float score() const {
    if (cleared_size_ == 0) return 0;
    return log_odds({alt_.data(), alt_size_}) - log_odds({ref_.data(), ref_size_});
  }

 private:
  float log_odds(OnesView ones) const { return ones.empty() ? unbound_ : ensemble_.log_odds(ones); }

  const Ensemble& ensemble_;
  float unbound_;
  Ones ref_;
  Ones alt_;
  std::vector<MotifChange> cleared_;
  std::size_t ref_size_ = 0;
  std::size_t alt_size_ = 0;
  std::size_t cleared_size_ = 0;
};

}  // namespace

CircuitModel::CircuitModel(Binder binder, Ensemble ensemble)
    : binder_(std::move(binder)), ensemble_(std::move(ensemble)) {
  traits_.meaning =
      "Change in the log-odds of open chromatin from the footprints that ALT gains and loses; "
      "positive opens, and 0 means that no footprint changes";
  traits_.flank = binder_.reach();
  traits_.motifs = binder_.vocabulary().names();
  traits_.uses_context = true;
}

void CircuitModel::score_snvs(const Stretch& stretch, Interval range, SnvScores& scores) const {
  scores.values.assign(kAlts * (range.end - range.begin), 0);
  scores.motifs.clear();
  SnvBindings bindings;
  Alleles alleles(ensemble_);
  for (Position begin = range.begin; begin < range.end; begin += kTile) {
    const Position end = std::min(begin + kTile, range.end);
    bindings.reset({begin, end});
    binder_.at_snvs(stretch, bindings);
    if (bindings.empty()) continue;
    const auto first = static_cast<std::uint32_t>(kAlts * (begin - range.begin));
    for (std::uint32_t slot = 0; slot < kAlts * (end - begin); ++slot) {
      alleles.clear();
      bindings.for_each(slot, [&](MotifChange motif) { alleles.add(motif); });
      scores.values[first + slot] = alleles.score();
      for (const MotifChange motif : alleles.cleared())
        scores.motifs.push_back({first + slot, motif});
    }
  }
}

VariantScore CircuitModel::score(const Stretch& stretch, const Variant& variant) const {
  Alleles alleles(ensemble_);
  for (const MotifChange motif : binder_.at_variant(stretch, variant)) alleles.add(motif);
  return {alleles.score(), {alleles.cleared().begin(), alleles.cleared().end()}};
}

float CircuitModel::classify(const Stretch& window) const {
  return ensemble_.log_odds(binder_.in_window(window));
}

void CircuitModel::save(ByteWriter& out) const {
  binder_.vocabulary().save(out);
  ensemble_.save(out);
}

}  // namespace cisdex::circuit
