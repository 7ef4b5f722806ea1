#pragma once

#include <span>
#include <string>
#include <string_view>

namespace cisdex {

/// `text` as XML character data or an attribute's value. Bytes that XML forbids become '?'.
std::string xml_escaped(std::string_view text);

/// Blue at -1 through white at 0 to red at 1, as "#rrggbb". Values past the ends are clamped.
std::string diverging_colour(double value);

/// In pixels from the top left corner.
struct Point {
  double x = 0;
  double y = 0;
};

struct Stroke {
  std::string colour = "black";
  double width = 1;
  bool dashed = false;
};

enum class Anchor { kStart, kMiddle, kEnd };

struct TextStyle {
  double size = 12;
  Anchor anchor = Anchor::kStart;
  std::string colour = "black";
  bool bold = false;
  double rotation = 0;  ///< Degrees clockwise about the text's point.
};

/// A drawing on a white page. Later shapes cover earlier ones, and all text is escaped.
class Svg {
 public:
  Svg(double width, double height) : width_(width), height_(height) {}

  /// A browser shows `tooltip` under the pointer.
  void rect(Point corner, double width, double height, std::string_view fill,
            std::string_view tooltip = {});
  void circle(Point centre, double radius, std::string_view fill);
  void line(Point from, Point to, const Stroke& stroke = {});
  void polyline(std::span<const Point> points, const Stroke& stroke = {});
  /// `at` is on the baseline.
  void text(Point at, std::string_view text, const TextStyle& style = {});
  /// A horizontal key to diverging_colour(value / limit), with its numbers underneath.
  void colour_key(Point corner, double width, double limit);

  /// One `<svg>` element: a whole file, which may also stand inside HTML.
  std::string document() const;

 private:
  double width_;
  double height_;
  std::string body_;
};

}  // namespace cisdex
