#include "shape/text/glyph_run.hpp"

#include <algorithm>
#include <limits>
#include <span>

#include "shape/outline_access.hpp"
#include "shape/shapes.hpp"

namespace anima::detail {
namespace {

constexpr float nowhere = std::numeric_limits<float>::lowest();

template <class T>
void assign_with_room(std::vector<T>& to, const std::vector<T>& from) {
  to.reserve(from.capacity());
  to = from;
}

void append(std::span<const Vec2> points, std::span<const std::uint32_t> ends, Vec2 at, float size,
            std::vector<Vec2>& all_points, std::vector<std::uint32_t>& all_ends) {
  const auto first = static_cast<std::uint32_t>(all_points.size());
  for (const Vec2 point : points) all_points.push_back((at + point) * size);
  for (const std::uint32_t end : ends) all_ends.push_back(first + end);
}

}  // namespace

GlyphRun& GlyphRun::operator=(const GlyphRun& other) {
  if (this == &other) return *this;
  assign_with_room(curves_, other.curves_);
  assign_with_room(points_, other.points_);
  assign_with_room(curve_ends_, other.curve_ends_);
  assign_with_room(point_ends_, other.point_ends_);
  outline_ = other.outline_;
  point_at_arrays();
  return *this;
}

void GlyphRun::reserve(const FontDef& font, std::size_t count) {
  curves_.reserve(count * font.largest.curve_points);
  points_.reserve(count * font.largest.points);
  curve_ends_.reserve(count * font.largest.contours);
  point_ends_.reserve(count * font.largest.contours);
}

void GlyphRun::begin(float size) {
  curves_.clear();
  points_.clear();
  curve_ends_.clear();
  point_ends_.clear();
  outline_ = {};
  OutlineAccess::edit(outline_).simple = true;
  size_ = size;
  right_ = above_ = nowhere;
}

void GlyphRun::add(const PlacedGlyph& glyph) {
  const OutlineData& own = OutlineAccess::data(*glyph.outline);
  if (own.points.empty() || !(size_ > 0)) return;
  OutlineData& all = OutlineAccess::edit(outline_);
  const Bounds box{(glyph.at + own.bounds.min) * size_, (glyph.at + own.bounds.max) * size_};
  if (points_.empty()) {
    all.bounds = box;
  } else if (glyph.at.y != baseline_) {
    above_ = all.bounds.max.y;
    right_ = nowhere;
  }
  // Glyphs whose boxes meet seldom touch, so they are not untangled at each draw: where they do,
  // only the pixels at their crossings are approximate.
  all.simple = all.simple && own.simple && box.min.x > right_ && box.min.y > above_;
  all.exact = all.exact || own.exact;
  all.error = std::max(all.error, own.error * size_);
  all.bounds = {{std::min(all.bounds.min.x, box.min.x), std::min(all.bounds.min.y, box.min.y)},
                {std::max(all.bounds.max.x, box.max.x), std::max(all.bounds.max.y, box.max.y)}};
  baseline_ = glyph.at.y;
  right_ = std::max(right_, box.max.x);
  append(own.curves, own.curve_ends, glyph.at, size_, curves_, curve_ends_);
  append(own.points, own.point_ends, glyph.at, size_, points_, point_ends_);
}

void GlyphRun::finish() {
  point_at_arrays();
  OutlineAccess::edit(outline_).radius = furthest(outline_, {});
}

void GlyphRun::point_at_arrays() {
  OutlineData& data = OutlineAccess::edit(outline_);
  data.curves = curves_;
  data.curve_ends = curve_ends_;
  data.points = points_;
  data.point_ends = point_ends_;
}

}  // namespace anima::detail
