#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace cisdex {
namespace {

TEST_CASE("The commands in the README and the cookbook run, and print what the README shows") {
  const test::Workspace here;
  const std::string output = here.output(R"(ln -s "$SOURCE"/tools tools
    sed -n '/^```sh$/,/^```$/{/^```/!p}' "$SOURCE"/README.md "$SOURCE"/docs/cookbook.md > commands
    bash -eo pipefail commands)");
  // The scores may differ in their last digit between maths libraries, so only the rest is
  // compared.
  const auto shown =
      test::rows_of(here.output(R"(sed -n '/^#CHROM/,/^```$/{/^```/!p}' "$SOURCE"/README.md |
    tr -s ' ' '\t')"));
  const auto printed = test::rows_of(output);
  REQUIRE(shown.size() == 2);
  for (std::size_t i = 0; i < shown.size(); ++i) {
    CHECK(std::equal(shown[i].begin(), shown[i].begin() + 6, printed.at(i).begin()));
    CHECK(std::stod(printed[i].at(6)) == Approx(std::stod(shown[i].at(6))).margin(0.3));
  }
  CHECK_THAT(here.read("ctcf.tsv"), mentions("rs77526546"));
  CHECK_THAT(here.read("map.svg"), mentions("</svg>"));
}

TEST_CASE("Links between the docs lead somewhere") {
  const test::Workspace here;
  CHECK(here.output(R"script(cd "$SOURCE"; for page in README.md docs/*.md; do
    for link in $(grep -oP '\]\(\K[^)#]+' $page); do [ -e $(dirname $page)/$link ] || echo $link; done
    done)script")
            .empty());
}

}  // namespace
}  // namespace cisdex
