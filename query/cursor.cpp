#include "cisdex/cursor.hpp"

#include <algorithm>
#include <tuple>

#include "query/cursor_state.hpp"

namespace cisdex {

Scan::Scan(detail::CursorState& cursor, const Region& region, Rows rows)
    : cursor_(&cursor), rows_(rows), left_(cursor.snapshot().catalog().built.within(region)) {
  std::ranges::reverse(left_);
  refill();
}

void Scan::refill() {
  hits_.clear();
  next_ = 0;
  while (hits_.empty() && !left_.empty()) {
    Region part = left_.back();
    part.end = std::min(part.end, round_down(part.begin, kBlockSize) + kBlockSize);
    left_.back().begin = part.end;
    if (left_.back().size() == 0) left_.pop_back();
    if (rows_ == Rows::kKnown) {
      hits_ = cursor_->listed(part, rows_);
    } else {
      cursor_->append_rows(part, cursor_->listed(part, rows_), hits_);
    }
  }
}

Cursor::Cursor(std::unique_ptr<detail::CursorState> state) : state_(std::move(state)) {}
Cursor::Cursor(Cursor&&) noexcept = default;
Cursor& Cursor::operator=(Cursor&&) noexcept = default;
Cursor::~Cursor() = default;

Hit Cursor::find(Variant variant) { return state_->find(std::move(variant)); }

std::vector<Hit> Cursor::find(RsId id) {
  std::vector<Hit> hits;
  const RsId current = state_->ids().current(id);
  for (const std::uint64_t place : state_->ids().places(current)) {
    state_->find_at(place, id, current, hits);
  }
  return hits;
}

Scan Cursor::scan(const Region& region, Rows rows) { return {*state_, region, rows}; }

void Cursor::find_each(std::span<const Variant> variants, const Visit& visit) {
  std::vector<std::tuple<ContigId, Position, std::size_t>> order;
  order.reserve(variants.size());
  for (const Variant& v : variants) order.emplace_back(v.contig, v.position, order.size());
  std::sort(order.begin(), order.end());
  for (const auto& [contig, position, index] : order) visit(index, find(variants[index]));
}

void Cursor::find_each(std::span<const RsId> ids, const Visit& visit) {
  std::vector<std::pair<RsId, std::size_t>> by_id;
  by_id.reserve(ids.size());
  for (const RsId id : ids) by_id.emplace_back(id, by_id.size());
  std::sort(by_id.begin(), by_id.end());

  std::vector<std::tuple<std::uint64_t, std::size_t, RsId>> by_place;
  for (const auto& [id, index] : by_id) {
    const RsId current = state_->ids().current(id);
    for (const std::uint64_t place : state_->ids().places(current)) {
      by_place.emplace_back(place, index, current);
    }
  }
  std::sort(by_place.begin(), by_place.end());

  std::vector<Hit> hits;
  for (const auto& [place, index, current] : by_place) {
    hits.clear();
    state_->find_at(place, ids[index], current, hits);
    for (const Hit& hit : hits) visit(index, hit);
  }
}

std::vector<std::optional<float>> Cursor::scores(std::span<const Variant> variants, Track track) {
  std::vector<std::optional<float>> result(variants.size());
  find_each(variants, [&](std::size_t index, const Hit& hit) { result[index] = hit.score(track); });
  return result;
}

}  // namespace cisdex
