#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "builder/genome/stretch.hpp"
#include "cisdex/motif_name.hpp"
#include "cisdex/variant_score.hpp"
#include "schema/bytes.hpp"

namespace cisdex {

/// The scores of a run of positions, by slot (see schema/bases.hpp).
struct SnvScores {
  struct Motif {
    std::uint32_t slot = 0;
    MotifChange change;
  };

  std::vector<float> values;
  std::vector<Motif> motifs;  ///< By slot, then motif index.
};

/// A named part of a score, such as one k-mer.
struct Contribution {
  std::string label;
  bool gained = false;  ///< ALT has it; otherwise REF does.
  float change = 0;
};

struct ModelTraits {
  /// One sentence for users on what the score means.
  std::string meaning;
  /// The bases that it needs on each side of a position, or of an allele's core.
  Position flank = 0;
  std::vector<MotifName> motifs;
  /// Whether scores can depend on more of a Stretch than its bases.
  bool uses_context = false;
};

/// A trained model. Immutable, so threads may share it. Scores are ALT minus REF, the same on
/// either strand, and never depend on where a stretch begins or ends.
class Model {
 public:
  virtual ~Model() = default;

  virtual const ModelTraits& traits() const = 0;

  /// Replaces `scores` with those of every SNV in `range`, with 0 where the reference is N. The
  /// stretch covers `range` and the flank on each side.
  virtual void score_snvs(const Stretch& stretch, Interval range, SnvScores& scores) const = 0;

  /// Scores one normalised variant. The stretch covers surroundings(variant, traits().flank).
  virtual VariantScore score(const Stretch& stretch, const Variant& variant) const = 0;

  /// The k-mers behind score(), in any order; none for a model without k-mers.
  virtual std::vector<Contribution> kmers(const Stretch& /*stretch*/,
                                          const Variant& /*variant*/) const {
    return {};
  }

  /// How open a whole window looks, on any increasing scale.
  virtual float classify(const Stretch& window) const = 0;

  /// Writes what its kind's `load` reads.
  virtual void save(ByteWriter& out) const = 0;
};

}  // namespace cisdex
