#include "builder/plot/mutation_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "builder/plot/svg.hpp"

namespace cisdex {
namespace {

constexpr double kCell = 14;
constexpr double kLeft = 44;
constexpr double kMinWidth = 760;
constexpr double kLogoTop = 72;
constexpr double kLogoHeight = 84;
constexpr double kGridTop = kLogoTop + kLogoHeight + 26;
constexpr double kGridBottom = kGridTop + 4 * kCell;
constexpr double kSitesTop = kGridBottom + 52;
constexpr double kSiteRow = 19;
constexpr std::size_t kMaxSiteRows = 6;
constexpr const char* kGrey = "#666666";
constexpr std::array kBaseColours = {"#109648", "#255c99", "#e69f00", "#d62839", kGrey};

/// The pen's path for a base's letter, in a unit square with y upwards.
std::vector<Point> glyph(Base base) {
  if (letter_of(base) == 'A') return {{0, 0}, {0.5, 1}, {1, 0}, {0.82, 0.36}, {0.18, 0.36}};
  if (letter_of(base) == 'T') return {{0, 1}, {1, 1}, {0.5, 1}, {0.5, 0}};
  std::vector<Point> path;
  for (int degrees = 40; degrees <= 320; degrees += 10) {
    const double angle = degrees * std::numbers::pi / 180;
    path.push_back({0.55 + 0.55 * std::cos(angle), 0.5 + 0.5 * std::sin(angle)});
  }
  if (letter_of(base) == 'G') path.insert(path.end(), {{0.97, 0.45}, {0.5, 0.45}});
  return path;
}

double mean_loss(const MutationMap::Column& column) {
  double sum = 0;
  for (const auto& score : column.scores) sum -= score.value_or(0);
  return sum / kAlts;
}

class Painter {
 public:
  explicit Painter(const MutationMap& map)
      : map_(map),
        end_(map.begin + std::ssize(map.columns)),
        rows_(site_rows()),
        width_(std::max(kMinWidth, x(end_) + kLeft)),
        svg_(width_, kSitesTop + kSiteRow * static_cast<double>(rows_.size()) + 8) {}

  std::string paint() {
    svg_.text({kLeft, 26}, map_.title, {.size = 16, .bold = true});
    svg_.text({kLeft, 46}, map_.subtitle, {.colour = kGrey});
    const Interval place =
        clipped({map_.variant.position, map_.variant.position + std::ssize(map_.variant.ref)});
    svg_.rect({x(place.begin), kLogoTop - 6}, x(place.end) - x(place.begin),
              kGridTop - kLogoTop + 6, "#fff3c4");
    logo();
    grid();
    outline(place);
    axis();
    sites();
    return svg_.document();
  }

 private:
  using Row = std::vector<MutationMap::Site>;

  double x(Position at) const { return kLeft + kCell * static_cast<double>(at - map_.begin); }
  const MutationMap::Column& column(Position at) const { return map_.columns[at - map_.begin]; }
  Interval clipped(Interval place) const {
    return {std::max(place.begin, map_.begin), std::min(place.end, end_)};
  }

  /// Puts each site in the first row where neither it nor its label meets another.
  std::vector<Row> site_rows() const {
    const auto right = [](const MutationMap::Site& site) {
      return std::max(site.place.end, site.place.begin + std::ssize(site.label) * 2 / 3 + 1);
    };
    std::vector<Row> rows(kMaxSiteRows);
    for (MutationMap::Site site : map_.sites) {
      site.place = clipped(site.place);
      const auto free = std::ranges::find_if(rows, [&](const Row& row) {
        return std::ranges::none_of(row, [&](const MutationMap::Site& other) {
          return site.place.begin <= right(other) && other.place.begin <= right(site);
        });
      });
      if (free != rows.end()) free->push_back(site);
    }
    std::erase_if(rows, [](const Row& row) { return row.empty(); });
    return rows;
  }

  void logo() {
    double top = 1e-30;
    double bottom = 0;
    for (const auto& one : map_.columns) {
      top = std::max(top, mean_loss(one));
      bottom = std::min(bottom, mean_loss(one));
    }
    const double scale = kLogoHeight / (top - bottom);
    const double baseline = kLogoTop + scale * top;
    svg_.line({x(map_.begin), baseline}, {x(end_), baseline}, {"#bbbbbb"});
    svg_.text({kLeft - 12, kLogoTop + kLogoHeight / 2}, "mean loss",
              {.size = 11, .anchor = Anchor::kMiddle, .colour = kGrey, .rotation = -90});
    for (Position at = map_.begin; at < end_; ++at) {
      const Base ref = column(at).ref;
      const double height = scale * mean_loss(column(at));
      svg_.text({x(at) + kCell / 2, kGridTop - 5}, std::string(1, letter_of(ref)),
                {.size = 11, .anchor = Anchor::kMiddle, .colour = kBaseColours[ref]});
      if (ref == kN || std::abs(height) < 1) continue;
      std::vector<Point> path = glyph(ref);
      for (Point& point : path) {
        point = {x(at) + 2 + point.x * (kCell - 4),
                 baseline - std::min(height, 0.0) - point.y * std::abs(height)};
      }
      svg_.polyline(path, {kBaseColours[ref], std::min(2.4, 0.6 + std::abs(height) / 10)});
    }
  }

  void grid() {
    float limit = 0;
    for (const auto& one : map_.columns) {
      for (const auto& score : one.scores) limit = std::max(limit, std::abs(score.value_or(0)));
    }
    if (limit == 0) limit = 1;
    for (Base alt = 0; alt < 4; ++alt) {
      const double y = kGridTop + alt * kCell;
      svg_.text({kLeft - 12, y + 11}, std::string(1, letter_of(alt)),
                {.size = 11, .anchor = Anchor::kMiddle});
      for (Position at = map_.begin; at < end_; ++at) {
        const auto& [ref, scores] = column(at);
        if (const std::optional<float> score = scores[alt]) {
          svg_.rect(
              {x(at), y}, kCell, kCell, diverging_colour(*score / limit),
              fmt::format("{} {}>{}: {:.3g}", at + 1, letter_of(ref), letter_of(alt), *score));
        } else if (alt == ref) {
          svg_.circle({x(at) + kCell / 2, y + kCell / 2}, 1.5, kGrey);
        } else {
          svg_.rect({x(at), y}, kCell, kCell, "#dddddd");
        }
      }
    }
    constexpr double kKeyWidth = 126;
    const double left = width_ - kLeft - kKeyWidth;
    svg_.text({left + kKeyWidth / 2, 20}, map_.track, {.size = 11, .anchor = Anchor::kMiddle});
    svg_.colour_key({left, 26}, kKeyWidth, limit);
  }

  /// Boxes an SNV's cell, or the columns of any other variant.
  void outline(Interval place) {
    const bool snv = map_.variant.is_snv();
    const double top = kGridTop + (snv ? kCell * base_of(map_.variant.alt[0]) : 0);
    const double bottom = snv ? top + kCell : kGridBottom;
    const double left = x(place.begin);
    const double right = x(place.end);
    svg_.polyline(
        std::vector<Point>{{left, top}, {right, top}, {right, bottom}, {left, bottom}, {left, top}},
        {"black", 2});
  }

  void axis() {
    svg_.line({x(map_.begin), kGridBottom}, {x(end_), kGridBottom}, {kGrey});
    for (Position at = map_.begin; at < end_; ++at) {
      if ((at + 1) % 10 != 0) continue;
      const double middle = x(at) + kCell / 2;
      svg_.line({middle, kGridBottom}, {middle, kGridBottom + 4}, {kGrey});
      svg_.text({middle, kGridBottom + 16}, std::to_string(at + 1),
                {.size = 10, .anchor = Anchor::kMiddle, .colour = kGrey});
    }
  }

  void sites() {
    if (rows_.empty()) return;
    svg_.text({kLeft, kSitesTop - 8}, map_.sites_heading, {.size = 11, .colour = kGrey});
    double y = kSitesTop;
    for (const Row& row : rows_) {
      for (const auto& [place, label] : row) {
        svg_.rect({x(place.begin), y}, x(place.end) - x(place.begin), kSiteRow - 3, "#cfe3d4");
        svg_.text({x(place.begin) + 4, y + 12}, label, {.size = 11});
      }
      y += kSiteRow;
    }
  }

  const MutationMap& map_;
  Position end_;
  std::vector<Row> rows_;
  double width_;
  Svg svg_;
};

}  // namespace

std::string MutationMap::svg() const { return Painter(*this).paint(); }

}  // namespace cisdex
