#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cisdex/decimal.hpp"
#include "cisdex/track.hpp"
#include "cisdex/variant.hpp"

namespace cisdex {

namespace detail {
class CursorState;
}

/// A motif that a variant disturbs. The name belongs to the store.
struct MotifEffect {
  const MotifName* motif = nullptr;
  float change = 0;  ///< In log-odds of binding, ALT minus REF: above 0 is a gain.

  /// Whether `name` is the motif's id, its factor or half of its dimer, in any case.
  bool is(std::string_view name) const;
};

/// One variant in a store. It reads through the cursor that made it, and only what is asked for, so
/// use it on that cursor's thread while the cursor lives. Later lookups do not invalidate it.
/// A miss is nullopt or empty; only damage and I/O failure throw.
class Hit {
 public:
  /// Normalised, if status() is Status::kOk; otherwise as it was given.
  const Variant& variant() const { return variant_; }
  Status status() const { return status_; }

  /// nullopt unless status() is Status::kOk. Also nullopt for an indel or MNV that the store was
  /// not built with, if the cursor has no Scorer, and for what an imported track leaves out.
  std::optional<float> score(Track track) const;
  /// The same, with exactly the stored digits.
  std::optional<Decimal> exact_score(Track track) const;
  /// See Track::percentile.
  std::optional<float> percentile(Track track) const;
  /// The largest change first.
  std::vector<MotifEffect> motifs(Track track) const;

  /// Whether it is one of the known variants that the store was built with.
  bool known() const;
  /// Joined by ';'. If it was found by a merged rsID that it lacks, that one comes last.
  std::string ids() const;
  std::optional<Decimal> frequency() const;
  /// The value of Store::info_fields()[field].
  std::string info(std::size_t field) const;

 private:
  friend class detail::CursorState;

  Hit(detail::CursorState& cursor, Variant variant, Status status)
      : cursor_(&cursor), variant_(std::move(variant)), status_(status) {}

  detail::CursorState* cursor_;
  Variant variant_;
  Status status_;
  std::optional<RsId> found_by_;
};

}  // namespace cisdex
