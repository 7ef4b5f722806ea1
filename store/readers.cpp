#include "store/readers.hpp"

#include <algorithm>

#include "schema/blocks/id_block.hpp"

namespace cisdex {
namespace {

std::vector<std::uint64_t> values_of(SpaceReader& reader, RsId id) {
  std::vector<std::uint64_t> values;
  if (const auto entry = reader.seek(id.number)) {
    IdBlock::find(entry->value, id.number, [&](std::uint64_t value) { values.push_back(value); });
  }
  return values;
}

}  // namespace

RsId IdReader::current(RsId id) {
  std::vector<RsId> chain;
  while (true) {
    const std::vector<std::uint64_t> newer = values_of(merges_, id);
    if (newer.empty()) return id;
    chain.push_back(id);
    id = {newer.front()};
    // dbSNP has undone merges, which leaves cycles. All members of one agree on its least.
    const auto seen = std::ranges::find(chain, id);
    if (seen != chain.end()) return *std::min_element(seen, chain.end());
  }
}

std::vector<std::uint64_t> IdReader::places(RsId id) { return values_of(places_, id); }

}  // namespace cisdex
