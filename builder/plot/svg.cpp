#include "builder/plot/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace cisdex {
namespace {

/// The length of the UTF-8 character that `text` starts with, or 0 if XML has no such character.
std::size_t character_size(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  if (size == 0) return lead >= ' ' || lead == '\t' || lead == '\n' ? 1 : 0;
  if (size == 1 || size > 4 || size > text.size()) return 0;
  unsigned code = lead & (0x7fU >> size);
  for (const char byte : text.substr(1, size - 1)) {
    if ((byte & 0xc0) != 0x80) return 0;
    code = code << 6 | (byte & 0x3f);
  }
  constexpr std::array<unsigned, 5> kSmallest = {0, 0, 0x80, 0x800, 0x10000};
  const bool reserved = (code >= 0xd800 && code < 0xe000) || code == 0xfffe || code == 0xffff;
  return code >= kSmallest[size] && code <= 0x10ffff && !reserved ? size : 0;
}

}  // namespace

std::string xml_escaped(std::string_view text) {
  constexpr std::string_view kSpecial = "&<>\"'";
  constexpr std::array kEntities = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
  std::string escaped;
  while (!text.empty()) {
    const std::size_t size = character_size(text);
    if (const std::size_t special = kSpecial.find(text[0]); special != std::string_view::npos) {
      escaped += kEntities[special];
    } else {
      escaped += size == 0 ? "?" : text.substr(0, size);
    }
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return escaped;
}

std::string diverging_colour(double value) {
  const std::array end = value < 0 ? std::array{33, 102, 172} : std::array{178, 24, 43};
  const double share = std::isnan(value) ? 0 : std::min(std::abs(value), 1.0);
  const auto mix = [&](int channel) { return std::lround(255 + (channel - 255) * share); };
  return fmt::format("#{:02x}{:02x}{:02x}", mix(end[0]), mix(end[1]), mix(end[2]));
}

void Svg::rect(Point corner, double width, double height, std::string_view fill,
               std::string_view tooltip) {
  body_ += fmt::format(R"(<rect x="{:g}" y="{:g}" width="{:g}" height="{:g}" fill="{}")", corner.x,
                       corner.y, width, height, xml_escaped(fill));
  body_ +=
      tooltip.empty() ? "/>\n" : fmt::format("><title>{}</title></rect>\n", xml_escaped(tooltip));
}

void Svg::circle(Point centre, double radius, std::string_view fill) {
  body_ += fmt::format("<circle cx=\"{:g}\" cy=\"{:g}\" r=\"{:g}\" fill=\"{}\"/>\n", centre.x,
                       centre.y, radius, xml_escaped(fill));
}

void Svg::line(Point from, Point to, const Stroke& stroke) {
  polyline(std::array{from, to}, stroke);
}

void Svg::polyline(std::span<const Point> points, const Stroke& stroke) {
  body_ += "<polyline points=\"";
  for (const Point& point : points) body_ += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
  body_ += fmt::format("\" fill=\"none\" stroke=\"{}\" stroke-width=\"{:g}\"{}/>\n",
                       xml_escaped(stroke.colour), stroke.width,
                       stroke.dashed ? R"( stroke-dasharray="4 3")" : "");
}

void Svg::text(Point at, std::string_view text, const TextStyle& style) {
  constexpr std::array kAnchors = {"start", "middle", "end"};
  body_ += fmt::format(R"(<text x="{:g}" y="{:g}" font-size="{:g}" text-anchor="{}" fill="{}")",
                       at.x, at.y, style.size, kAnchors[static_cast<std::size_t>(style.anchor)],
                       xml_escaped(style.colour));
  if (style.bold) body_ += R"( font-weight="bold")";
  if (style.rotation != 0) {
    body_ += fmt::format(" transform=\"rotate({:g} {:g} {:g})\"", style.rotation, at.x, at.y);
  }
  body_ += fmt::format(">{}</text>\n", xml_escaped(text));
}

void Svg::colour_key(Point corner, double width, double limit) {
  constexpr int kSteps = 21;
  constexpr double kHeight = 10;
  for (int step = 0; step < kSteps; ++step) {
    // Each step reaches the far end, so that no seam shows between them.
    const double left = width * step / kSteps;
    rect({corner.x + left, corner.y}, width - left, kHeight,
         diverging_colour(2.0 * step / (kSteps - 1) - 1));
  }
  for (const int side : {-1, 0, 1}) {
    text({corner.x + width * (side + 1) / 2, corner.y + kHeight + 12},
         fmt::format("{:.3g}", side * limit), {.size = 10, .anchor = Anchor::kMiddle});
  }
}

std::string Svg::document() const {
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:g}\" height=\"{1:g}\" "
      "viewBox=\"0 0 {0:g} {1:g}\" font-family=\"Helvetica, Arial, sans-serif\">\n"
      "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{2}</svg>\n",
      width_, height_, body_);
}

}  // namespace cisdex
