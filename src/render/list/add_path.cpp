// How a path comes into a draw list, filled or stroked.

#include <anima/render/draw_list.hpp>

#include <new>

#include "core/maths.hpp"
#include "render/list/list_access.hpp"
#include "shape/path/frame_outline.hpp"
#include "shape/path/path_access.hpp"

namespace anima {
namespace {

using detail::ListAccess;
using detail::PathAccess;

/// A path that borrows its arrays owns nothing, so it is never destroyed.
const Path* keep_path(DrawList& list, detail::FrameArena& arena, const Path& path) {
  const detail::PathData own{ListAccess::keep_array(list, path.points()),
                             ListAccess::keep_array(list, path.contour_ends())};
  return new (arena.allocate(sizeof(Path))) Path(PathAccess::borrow(own));
}

}  // namespace

void DrawList::add_fill(const Path& path, const DrawStyle& style, FillRule rule) {
  const detail::OutlineData made = fill_outline(
      PathAccess::data(path), rule, detail::largest_stretch(style.matrix), path_scratch_);
  ListAccess::add_made(*this, ListAccess::keep(*this, made), keep_path(*this, arena_, path),
                       nullptr, style);
}

#ifndef ANIMA_WITHOUT_STROKES
void DrawList::add_stroke(const Path& path, const Stroke& stroke, const DrawStyle& style) {
  const detail::OutlineData made = stroke_outline(
      PathAccess::data(path), stroke, detail::largest_stretch(style.matrix), path_scratch_);
  ListAccess::add_made(*this, ListAccess::keep(*this, made), keep_path(*this, arena_, path),
                       &stroke, style);
}
#endif

}  // namespace anima
