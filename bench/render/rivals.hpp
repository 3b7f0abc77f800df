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

// These three stroke a list of paths in plain colours, with round caps and joins. None can trim, so
// each is handed the paths already cut, and that is not timed.
std::function<void()> stroke_with_cairo(const DrawList& list, const Surface& surface, Edge edge);
std::function<void()> stroke_with_qt(const DrawList& list, const Surface& surface, Edge edge);
std::function<void()> stroke_with_blend2d(const DrawList& list, const Surface& surface, Edge edge);

/// What a step's trim leaves of its path.
inline Path cut_path(const DrawStep& step) {
  Path path;
  path.set_cut(*step.path, *step.stroke);
  return path;
}

/// As the `trace` below, with `close()` after a contour that is closed.
template <class Move, class Line, class Curve, class Close>
void trace(detail::PathData path, Move move, Line line, Curve curve, Close close) {
  detail::for_each_contour(path.points, path.ends, [&](std::span<const Vec2> contour) {
    move(contour.front());
    for (std::size_t i = 0; i < contour.size() / 3; ++i) {
      const detail::Cubic piece = detail::cubic_of(contour, i);
      piece.straight() ? line(piece.end) : curve(piece);
    }
    if (contour.size() % 3 == 0) close();
  });
}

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
  trace({data.curves, data.curve_ends}, move, line, curve, [] {});
}

}  // namespace anima::bench
