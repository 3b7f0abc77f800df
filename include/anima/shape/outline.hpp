#pragma once

// The shape of a thing to draw. A `DrawItem` puts one under a matrix and gives it a `Fill`.

#include <anima/core/geometry.hpp>
#include <anima/core/result.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace anima {

enum class FillRule : std::uint8_t { nonzero, evenodd };

namespace detail {

struct Untangled;

/// All that an outline is. Its arrays belong to an `Outline` or to a pack.
struct OutlineData {
  /// The true edge. A contour is a closed run of cubic Béziers, three points each (start, control,
  /// control); each ends on the next one's start, and the last on the contour's first point. A
  /// straight side has its controls on its two ends.
  std::span<const Vec2> curves;
  /// One past each contour's last point in `curves`.
  std::span<const std::uint32_t> curve_ends;
  /// The same contours as polygons, for drawing at ordinary sizes.
  std::span<const Vec2> points;
  std::span<const std::uint32_t> point_ends;
  /// Of the true edge.
  Bounds bounds{};
  /// From the origin to the furthest point of the true edge.
  float radius = 0;
  /// How far at most the polygons stray from the true edge.
  float error = 0;
  FillRule rule = FillRule::nonzero;
  /// The polygons are known not to cross or overlap, and so can be drawn the quick way.
  bool simple = false;
  /// Polygons that are not simple are untangled: once, into `untangled`, or else at each draw.
  /// Without this the rasteriser sums their signed area as they are.
  bool exact = false;
  /// It belongs to the `Outline` that has this data.
  const Untangled* untangled = nullptr;
};

struct OutlineAccess;

}  // namespace detail

/// A closed edge to fill, perhaps with holes. It keeps its true curves, so it is smooth at any
/// size. Making one takes memory: do it at set-up, and move it by a matrix.
class Outline {
 public:
  Outline() = default;
  Outline(const Outline& other);
  Outline(Outline&& other) noexcept;
  Outline& operator=(Outline other) noexcept;
  ~Outline() = default;

  /// These three give an empty outline for a number that is not finite.
  [[nodiscard]] static Outline circle(float radius);
  [[nodiscard]] static Outline rectangle(Bounds box, float corner_radius = 0);
  [[nodiscard]] static Outline polygon(std::span<const Vec2> corners,
                                       FillRule rule = FillRule::nonzero);

  /// From SVG path data, the whole grammar.
  [[nodiscard]] static Result<Outline> path(std::string_view data,
                                            FillRule rule = FillRule::nonzero);

  /// Makes this a polygon in the memory that it already has, for a shape that changes each frame.
  /// It is not untangled, so a pixel in which its sides cross or overlap is approximate.
  void set_polygon(std::span<const Vec2> corners, FillRule rule = FillRule::nonzero);

  /// The edge as polygons, one after another; `contour_ends` says where each one stops.
  [[nodiscard]] std::span<const Vec2> points() const { return data_.points; }
  [[nodiscard]] std::span<const std::uint32_t> contour_ends() const { return data_.point_ends; }
  [[nodiscard]] FillRule rule() const { return data_.rule; }
  [[nodiscard]] Bounds bounds() const { return data_.bounds; }
  [[nodiscard]] bool contains(Vec2 point) const;

 private:
  friend struct detail::OutlineAccess;
  detail::OutlineData data_;
  // Both are empty when `data_` borrows from a pack.
  std::vector<Vec2> owned_points_;
  std::vector<std::uint32_t> owned_ends_;
  // Copies share it, and it never changes.
  std::shared_ptr<const detail::Untangled> untangled_;
};

}  // namespace anima
