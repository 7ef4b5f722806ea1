#include "builder/footprints/open_sequence.hpp"

#include <algorithm>
#include <numeric>

namespace cisdex {

OpenSequence::OpenSequence(const Stretch& stretch, Interval range) : begin_(range.begin) {
  if (!stretch.open) {
    add(stretch, range);
    return;
  }
  for (auto open = std::ranges::upper_bound(*stretch.open, range.begin, {}, &Interval::end);
       open != stretch.open->end() && open->begin < range.end; ++open) {
    add(stretch, {std::max(open->begin, range.begin), std::min(open->end, range.end)});
  }
}

void OpenSequence::add(const Stretch& stretch, Interval part) {
  const Base* first = stretch.at(part.begin);
  const Base* last = stretch.at(part.end);
  if (std::all_of(first, last, [](Base base) { return base == kN; })) return;
  const auto offset = std::ssize(bases_);
  bases_.insert(bases_.end(), first, last);
  bases_.push_back(kN);
  distances_.resize(bases_.size());
  std::iota(distances_.begin() + offset, distances_.end(),
            static_cast<std::uint32_t>(part.begin - begin_));
}

}  // namespace cisdex
