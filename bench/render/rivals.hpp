#pragma once

// Each rival turns a list into its own paths, matrices and brushes beforehand. What it returns, and
// what is timed, only draws them. The list's outlines must outlive it.

#include <anima/render/rasterizer.hpp>

#include <functional>

namespace anima::bench {

/// The surface is BGRA, with no padding between its rows.
using Rival = std::function<void()> (*)(const DrawList& list, const Surface& surface);

/// Plain colours only.
std::function<void()> with_agg(const DrawList& list, const Surface& surface);
std::function<void()> with_cairo(const DrawList& list, const Surface& surface);
std::function<void()> with_qt(const DrawList& list, const Surface& surface);

/// Calls `visit(point, starts_a_contour)` for each of the outline's points.
template <class Visit>
void for_each_point(const Outline& outline, Visit visit) {
  std::uint32_t begin = 0;
  for (const std::uint32_t end : outline.contour_ends()) {
    for (std::uint32_t i = begin; i < end; ++i) visit(outline.points()[i], i == begin);
    begin = end;
  }
}

}  // namespace anima::bench
