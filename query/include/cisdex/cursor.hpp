#pragma once

#include <functional>
#include <iterator>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "cisdex/hit.hpp"
#include "cisdex/variant_score.hpp"

namespace cisdex {

/// Scores a normalised indel or MNV that a model track lacks. The library has no model code of its
/// own; the cisdex command passes one that runs the store's models.
using Scorer = std::function<VariantScore(Track, const Variant&)>;

enum class Rows {
  kAll,    ///< Every SNV, every known variant, and every indel of an imported track.
  kKnown,  ///< Only the known variants.
};

/// The hits of a region, by position: the three SNVs, then the others by REF and ALT. A range for
/// one pass, on its cursor's thread while the cursor lives. Copy a Hit to keep it past its step.
class Scan {
 public:
  class Iterator {
   public:
    using value_type = Hit;
    using difference_type = std::ptrdiff_t;

    const Hit& operator*() const { return scan_->hits_[scan_->next_]; }
    const Hit* operator->() const { return &**this; }
    Iterator& operator++() {
      if (++scan_->next_ == scan_->hits_.size()) scan_->refill();
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const { return scan_->hits_.empty(); }

   private:
    friend class Scan;
    explicit Iterator(Scan& scan) : scan_(&scan) {}

    Scan* scan_;
  };

  Iterator begin() { return Iterator(*this); }
  static std::default_sentinel_t end() { return {}; }

 private:
  friend class Cursor;
  Scan(detail::CursorState& cursor, const Region& region, Rows rows);
  void refill();

  detail::CursorState* cursor_;
  Rows rows_;
  std::vector<Region> left_;  // last first
  std::vector<Hit> hits_;
  std::size_t next_ = 0;
};

/// Looks things up in a store, which it keeps open. Cheap to make; use one per thread. Lookups that
/// are near each other share their reads. Damage throws CorruptError; a miss never throws.
class Cursor {
 public:
  /// Store::cursor makes these.
  explicit Cursor(std::unique_ptr<detail::CursorState> state);
  Cursor(Cursor&&) noexcept;
  Cursor& operator=(Cursor&&) noexcept;
  ~Cursor();

  /// Takes the variant in any spelling. Hit::status says if it does not fit the reference.
  Hit find(Variant variant);
  /// The known variants with this rsID, or one merged with it, by position; empty if none.
  std::vector<Hit> find(RsId id);
  /// Parts of `region` that were not built give nothing.
  Scan scan(const Region& region, Rows rows = Rows::kAll);

  /// Batch lookups. They call `visit(index, hit)` for each hit in the order of the store, not of
  /// the input, so that each block is read once. An unknown rsID gets no call.
  using Visit = std::function<void(std::size_t, const Hit&)>;
  void find_each(std::span<const Variant> variants, const Visit& visit);
  void find_each(std::span<const RsId> ids, const Visit& visit);
  /// One track's scores of a batch, in the order of the input.
  std::vector<std::optional<float>> scores(std::span<const Variant> variants, Track track);

  detail::CursorState& state() { return *state_; }

 private:
  std::unique_ptr<detail::CursorState> state_;
};

}  // namespace cisdex
