#pragma once

// A path through points, measured once so that `along` can follow it at even speed.

#include <anima/core/geometry.hpp>

#include <initializer_list>
#include <memory>
#include <span>
#include <vector>

namespace anima {

struct RouteOptions {
  /// Curves through the points instead of joining them with straight lines.
  bool smooth = false;
  /// Returns to the first point.
  bool closed = false;
};

/// A path for `along`. Making one allocates; copies share the points. Points that are not finite
/// are left out.
class Route {
 public:
  using Options = RouteOptions;

  Route() = default;
  explicit Route(std::span<const Vec2> points, Options options = {});
  Route(std::initializer_list<Vec2> points, Options options = {})
      : Route(std::span<const Vec2>{points.begin(), points.size()}, options) {}

  [[nodiscard]] bool empty() const { return !stops_; }
  [[nodiscard]] float length() const;

  /// The point that lies `share` of the length along. Beyond 0 and 1 it runs straight on.
  [[nodiscard]] Vec2 at(float share) const;

 private:
  struct Stop {
    Vec2 point;
    double distance;
  };

  std::shared_ptr<const std::vector<Stop>> stops_;
};

}  // namespace anima
