// A copy of a list has its own copies of all that the list keeps, and borrows the rest. The arena's
// bytes are copied whole, and each thing in them is then made again to point at its new arrays.

#include <anima/render/draw_list.hpp>

#include <new>
#include <span>

#include "shape/outline_access.hpp"
#include "shape/path/path_access.hpp"

namespace anima {
namespace detail {
namespace {

class Relocation {
 public:
  Relocation(const FrameArena& from, FrameArena& to) : from_(from), to_(to) { to.copy(from); }

  /// Points at the copy, if what it points at was kept in the arena.
  template <class T>
  void operator()(const T*& thing) const {
    if (std::byte* place = to_.copy_of(thing, from_)) thing = new (place) T(remade(*thing));
  }

  template <class T>
  void operator()(std::span<const T>& array) const {
    if (const std::byte* place = to_.copy_of(array.data(), from_)) {
      array = {reinterpret_cast<const T*>(place), array.size()};
    }
  }

  void mask(std::span<const MaskShape>& shapes) const {
    if (shapes.empty()) return;
    const std::span<const MaskShape> originals = shapes;
    (*this)(shapes);
    for (const MaskShape& original : originals) {
      const MaskShape* shape = &original;
      (*this)(shape);
    }
  }

 private:
  [[nodiscard]] Outline remade(const Outline& outline) const {
    OutlineData data = OutlineAccess::data(outline);
    (*this)(data.curves);
    (*this)(data.curve_ends);
    (*this)(data.points);
    (*this)(data.point_ends);
    return OutlineAccess::borrow(data);
  }

  [[nodiscard]] Path remade(const Path& path) const {
    PathData data = PathAccess::data(path);
    (*this)(data.points);
    (*this)(data.ends);
    return PathAccess::borrow(data);
  }

  [[nodiscard]] Stroke remade(Stroke stroke) const {
    (*this)(stroke.dash);
    return stroke;
  }

  [[nodiscard]] PlacedGradient remade(PlacedGradient gradient) const {
    (*this)(gradient.stops);
    return gradient;
  }

  [[nodiscard]] MaskShape remade(MaskShape shape) const {
    (*this)(shape.outline);
    (*this)(shape.path);
    (*this)(shape.stroke);
    return shape;
  }

  const FrameArena& from_;
  FrameArena& to_;
};

}  // namespace
}  // namespace detail

DrawList::DrawList(const DrawList& other) { *this = other; }

DrawList& DrawList::operator=(const DrawList& other) {
  if (this == &other) return *this;
  const detail::Relocation relocate(other.arena_, arena_);
  items_ = other.items_;
  for (DrawItem& item : items_) relocate(item.outline);
#ifndef ANIMA_WITHOUT_MASKS
  steps_ = other.steps_;
  for (DrawStep& step : steps_.steps) {
    relocate(step.gradient);
    relocate(step.path);
    relocate(step.stroke);
    relocate.mask(step.mask);
  }
#endif
  return *this;
}

}  // namespace anima
