#include "builder/plot/svg.hpp"

#include "tests/support/catch.hpp"

namespace cisdex::test {

TEST_CASE("Text in a drawing stays text") {
  CHECK(xml_escaped("a<b>&\"'") == "a&lt;b&gt;&amp;&quot;&#39;");
  CHECK(xml_escaped("NF-κB") == "NF-κB");
  CHECK(xml_escaped("\x01 \xe9t \xc0\x80") == "? ?t ??");
  Svg svg(10, 10);
  svg.text({1, 2}, "<script>");
  svg.rect({0, 0}, 1, 1, "red", "<script>");
  CHECK_THAT(svg.document(), !mentions("<script>"));
}

TEST_CASE("The diverging scale is white in the middle and clamped at its ends") {
  CHECK(diverging_colour(0) == "#ffffff");
  CHECK(diverging_colour(-1) == "#2166ac");
  CHECK(diverging_colour(7) == "#b2182b");
}

}  // namespace cisdex::test
