#pragma once

// The rasterisers that Anima races. Each turns a list into its own paths, matrices and brushes
// beforehand. What it returns, and what is timed, only draws them. The list's outlines must
// outlive it.

#include <anima/render/rasterizer.hpp>

#include <cstdint>
#include <functional>

#include "shape/cubic.hpp"
#include "shape/outline_access.hpp"

namespace anima::bench {

/// What a rival is given of an outline: Anima's own polygons, or the true curves to cut as it
/// likes.
enum class Edge : std::uint8_t { polygons, curves };

/// The surface is BGRA, with no padding between its rows.
using Rival = std::function<void()> (*)(const DrawList& list, const Surface& surface, Edge edge);

/// Plain colours only.
std::function<void()> with_agg(const DrawList& list, const Surface& surface, Edge edge);
std::function<void()> with_cairo(const DrawList& list, const Surface& surface, Edge edge);
std::function<void()> with_qt(const DrawList& list, const Surface& surface, Edge edge);
/// It is defined only with ANIMA_HAS_BLEND2D.
std::function<void()> with_blend2d(const DrawList& list, const Surface& surface, Edge edge);

/// Calls `move(point)` at the start of each contour, then `line(point)` or `curve(cubic)` along it.
template <class Move, class Line, class Curve>
void trace(const Outline& outline, Edge edge, Move move, Line line, Curve curve) {
  const detail::OutlineData& data = detail::OutlineAccess::data(outline);
  if (edge == Edge::polygons) {
    detail::for_each_contour(data.points, data.point_ends, [&](std::span<const Vec2> contour) {
      move(contour.front());
      for (const Vec2 point : contour.subspan(1)) line(point);
    });
    return;
  }
  detail::for_each_contour(data.curves, data.curve_ends, [&](std::span<const Vec2> contour) {
    move(contour.front());
    for (std::size_t i = 0; i < contour.size() / 3; ++i) {
      const detail::Cubic piece = detail::cubic_of(contour, i);
      piece.straight() ? line(piece.end) : curve(piece);
    }
  });
}

}  // namespace anima::bench
