// What the harnesses' properties forbid, and the decoders once let through.

#include <limits>

#include "builder/genome/stored_genome.hpp"
#include "schema/blocks/known_block.hpp"
#include "schema/distribution.hpp"
#include "tests/support/catch.hpp"

namespace cisdex {
namespace {

using namespace std::string_view_literals;

TEST_CASE("Stored context with an impossible base, summit or length is refused") {
  const auto decode = [](std::string_view bytes) {
    Stretch stretch = Stretch::of_letters("ACGT");
    decode_context(bytes, {0, 0, kContextSize}, stretch);
  };
  CHECK_NOTHROW(decode("\x04\x01\x04\x08\x01M+\x01\x03\x01\0\0\0\0\0\0\0\0"sv));
  CHECK_THROWS_AS(decode("\x04\x01\x04\x08\x01M+\x01\x08\x01\0\0\0\0\0\0\0\0"sv), CorruptError);
  CHECK_THROWS_AS(decode("\x01\x01\x02\x20\x21\0\0\0\0"sv), CorruptError);
  CHECK_THROWS_AS(decode("\x02\x01\x02\xff\xff\xff\xff\xff\xff\xff\xff\x7f"sv), CorruptError);
}

TEST_CASE("A known variant stays in its block, has a slot and can be printed") {
  const Region region{0, kBlockSize, 2 * kBlockSize};
  CHECK(KnownBlock("\x01\x2b\0\x01\0\0\x08\x01"sv, region).position(0) >= region.begin);
  CHECK_THROWS_AS(KnownBlock("\x01\0\0\x01\0\0\x08\x0f"sv, region)[0], CorruptError);
  CHECK_THROWS_AS(KnownBlock("\x01\0\0\x01\0\0\x48\x01\x02\xff\xff\x03"sv, region)[0],
                  CorruptError);
}

TEST_CASE("A distribution with an infinite score is refused") {
  Distribution distribution;
  distribution.include(0);
  distribution.add(std::numeric_limits<float>::infinity(), 1);
  CHECK_THROWS_AS(Distribution::decode(distribution.encode()), CorruptError);
}

}  // namespace
}  // namespace cisdex
