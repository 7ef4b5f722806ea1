#include "builder/evaluate/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "builder/plot/svg.hpp"

namespace cisdex {
namespace {

constexpr double kLeft = 68;
constexpr double kTop = 34;
constexpr double kSide = 340;
constexpr double kBottom = kTop + kSide;
constexpr double kKeyTop = kBottom + 60;
constexpr double kKeyLine = 18;
/// Okabe and Ito's colours, which stay apart for colour-blind readers.
constexpr std::array kColours = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                 "#e69f00", "#56b4e9", "#000000"};

/// A range from one round number to another.
struct Axis {
  double low = 0;
  double step = 0.2;
  int steps = 5;

  static Axis around(const Plot& plot, double Pair::*member) {
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    const auto cover = [&](const Pair& point) {
      least = std::min(least, point.*member);
      most = std::max(most, point.*member);
    };
    for (const Series& series : plot.series) std::ranges::for_each(series.points, cover);
    std::ranges::for_each(plot.guide, cover);
    if (plot.curves || least > most) return {};
    const double rough = std::max({(most - least) / 7, std::abs(most) / 1000, 1e-12});
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double step = power * (rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
    const double first = std::floor(least / step);
    return {first * step, step, std::max(1, static_cast<int>(std::ceil(most / step) - first))};
  }

  double pixels(double value) const { return kSide * (value - low) / (step * steps); }
  std::string label(int tick) const {
    return fmt::format("{:.4g}", (std::round(low / step) + tick) * step);
  }
};

void draw_axes(Svg& svg, const Plot& plot, const Axis& x, const Axis& y) {
  const Stroke grid{"#e3e3e3"};
  for (int tick = 0; tick <= x.steps; ++tick) {
    const double at = kLeft + kSide * tick / x.steps;
    svg.line({at, kTop}, {at, kBottom}, grid);
    svg.text({at, kBottom + 16}, x.label(tick), {.size = 11, .anchor = Anchor::kMiddle});
  }
  for (int tick = 0; tick <= y.steps; ++tick) {
    const double at = kBottom - kSide * tick / y.steps;
    svg.line({kLeft, at}, {kLeft + kSide, at}, grid);
    svg.text({kLeft - 6, at + 4}, y.label(tick), {.size = 11, .anchor = Anchor::kEnd});
  }
  svg.text({kLeft, 20}, plot.title, {.size = 14, .bold = true});
  svg.text({kLeft + kSide / 2, kBottom + 36}, plot.x_label, {.anchor = Anchor::kMiddle});
  svg.text({16, kTop + kSide / 2}, plot.y_label, {.anchor = Anchor::kMiddle, .rotation = -90});
}

std::vector<Point> placed(std::span<const Pair> points, const Axis& x, const Axis& y) {
  std::vector<Point> result;
  std::set<std::pair<long, long>> taken;
  for (const Pair& point : points) {
    const Point at{kLeft + x.pixels(point.x), kBottom - y.pixels(point.y)};
    if (taken.emplace(std::lround(at.x), std::lround(at.y)).second) result.push_back(at);
  }
  return result;
}

}  // namespace

std::string draw_chart(const Plot& plot) {
  const bool keyed = plot.curves || plot.series.size() > 1;
  Svg svg(kLeft + kSide + 24,
          kKeyTop + (keyed ? kKeyLine * static_cast<double>(plot.series.size()) : 0));
  const Axis x = Axis::around(plot, &Pair::x);
  const Axis y = Axis::around(plot, &Pair::y);
  draw_axes(svg, plot, x, y);
  if (!plot.guide.empty()) svg.polyline(placed(plot.guide, x, y), {"#888888", 1, true});
  for (std::size_t i = 0; i < plot.series.size(); ++i) {
    const Stroke stroke{kColours.at(i % kColours.size()), 1.8, i >= kColours.size()};
    const std::vector<Point> points = placed(plot.series[i].points, x, y);
    const double key = kKeyTop + kKeyLine * static_cast<double>(i);
    if (plot.curves) {
      svg.polyline(points, stroke);
      svg.line({kLeft, key - 4}, {kLeft + 20, key - 4}, stroke);
    } else {
      for (const Point& point : points) svg.circle(point, 2.2, stroke.colour + "99");
      if (keyed) svg.circle({kLeft + 14, key - 4}, 4, stroke.colour);
    }
    if (keyed) svg.text({kLeft + 28, key}, plot.series[i].name);
  }
  return svg.document();
}

}  // namespace cisdex
