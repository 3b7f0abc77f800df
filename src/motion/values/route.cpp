#include <anima/motion/detail/numbers.hpp>
#include <anima/motion/route.hpp>

#include <algorithm>
#include <cmath>

#include "core/new_shared.hpp"

namespace anima {
namespace {

/// A Catmull-Rom spline through `points`, as short straight pieces. A closed one repeats its start.
std::vector<Vec2> smoothed(const std::vector<Vec2>& points, bool closed) {
  constexpr int pieces = 32;
  const std::size_t last = points.size() - 1;
  const auto tangent = [&](std::size_t i) {
    if (i > 0 && i < last) return (points[i + 1] - points[i - 1]) / 2;
    if (closed) return (points[1] - points[last - 1]) / 2;
    return i == 0 ? points[1] - points[0] : points[last] - points[last - 1];
  };
  std::vector<Vec2> fine;
  for (std::size_t i = 0; i < last; ++i) {
    for (int piece = 0; piece < pieces; ++piece) {
      const float t = static_cast<float>(piece) / pieces;
      fine.push_back(points[i] + (points[i + 1] - points[i]) * (t * t * (3 - 2 * t)) +
                     (tangent(i) * (1 - t) - tangent(i + 1) * t) * (t * (1 - t)));
    }
  }
  fine.push_back(points[last]);
  return fine;
}

bool is_finite(Vec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); }

}  // namespace

Route::Route(std::span<const Vec2> points, Options options) {
  std::vector<Vec2> corners;
  std::copy_if(points.begin(), points.end(), std::back_inserter(corners), is_finite);
  if (corners.empty()) return;
  if (options.closed && corners.back() != corners.front()) corners.push_back(corners.front());
  if (options.smooth && corners.size() > 2) corners = smoothed(corners, options.closed);

  std::vector<Stop> stops;
  for (const Vec2 point : corners) {
    if (!is_finite(point) || (!stops.empty() && point == stops.back().point)) continue;
    const Stop before = stops.empty() ? Stop{point, 0} : stops.back();
    const double x = static_cast<double>(point.x) - before.point.x;
    const double y = static_cast<double>(point.y) - before.point.y;
    stops.push_back({point, before.distance + std::sqrt(x * x + y * y)});
  }
  stops_ = detail::new_shared<const std::vector<Stop>>(std::move(stops));
}

float Route::length() const {
  return stops_ ? detail::motion::nearest_number<float>(stops_->back().distance) : 0;
}

Vec2 Route::at(float share) const {
  if (!stops_) return {};
  const std::vector<Stop>& stops = *stops_;
  if (stops.size() == 1 || !std::isfinite(share))
    return (share > 0 ? stops.back() : stops[0]).point;
  const double distance = share * stops.back().distance;
  const auto to = std::partition_point(stops.begin() + 1, stops.end() - 1,
                                       [&](const Stop& stop) { return stop.distance < distance; });
  const Stop& from = to[-1];
  const double span = to->distance - from.distance;
  const double t = span > 0 ? (distance - from.distance) / span : 1;
  return {detail::motion::nearest_number<float>(
              detail::motion::mix_numbers(from.point.x, to->point.x, t)),
          detail::motion::nearest_number<float>(
              detail::motion::mix_numbers(from.point.y, to->point.y, t))};
}

}  // namespace anima
