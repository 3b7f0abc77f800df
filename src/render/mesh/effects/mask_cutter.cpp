#include "render/mesh/effects/mask_cutter.hpp"

#include <algorithm>

#include "render/geometry/clip.hpp"
#include "render/list/traversal.hpp"
#include "shape/cubic.hpp"

namespace anima::detail {
namespace {

void append_contours(const Contours& contours, bool reversed, Polygons& to) {
  for_each_contour(contours.points, contours.ends, [&](std::span<const Vec2> contour) {
    for (std::size_t i = 0; i < contour.size(); ++i) {
      const Vec2 p = contours.matrix * contour[reversed ? contour.size() - 1 - i : i];
      to.points.push_back({confine(p.x, -far_edge, far_edge), confine(p.y, -far_edge, far_edge)});
    }
    to.close();
  });
}

bool runs_clockwise(const Contours& contours) {
  const std::span<const Vec2> points = contours.points;
  double area = 0;
  for_each_side(contours.ends, [&](std::uint32_t from, std::uint32_t to) {
    area += cross(points[from] - points[0], points[to] - points[from]);
  });
  const Affine& m = contours.matrix;
  return (area > 0) == (m.a * m.d > m.b * m.c);
}

Bounds grown(const Bounds& box) { return {box.min - Vec2{1, 1}, box.max + Vec2{1, 1}}; }

}  // namespace

void MaskCutter::begin(const Placer::Options& options) {
  options_ = options;
  open_.clear();
}

void MaskCutter::push(const DrawStep& mask) {
  ready_ = std::min(ready_, open_.size());
  open_.push_back({&mask});
}

MaskCover MaskCutter::cover_of(const Bounds& box) const {
  MaskCover cover = MaskCover::shown;
  for (const Open& open : open_) cover = std::min(cover, detail::cover_of(*open.mask, box));
  return cover;
}

Contours MaskCutter::cut(const DrawItem& item) {
  ready_ = std::min(ready_, open_.size());
  hidden_.ends.resize(ready_ == 0 ? 0 : open_[ready_ - 1].contours);
  hidden_.points.resize(hidden_.ends.empty() ? 0 : hidden_.ends.back());
  for (; ready_ < open_.size(); ++ready_) {
    hide(*open_[ready_].mask);
    open_[ready_].contours = hidden_.ends.size();
  }

  const Bounds box = box_under(item.outline->bounds(), item.matrix);
  const auto [min, max] = options_.clip;
  const Bounds seen{{confine(box.min.x, min.x, max.x), confine(box.min.y, min.y, max.y)},
                    {-confine(-box.max.x, -max.x, -min.x), -confine(-box.max.y, -max.y, -min.y)}};
  clip(hidden_.points, hidden_.ends, {}, grown(seen), work_);
  append(item, true, work_);
  resolve(work_);
  return {work_.points, work_.ends};
}

void MaskCutter::hide(const DrawStep& mask) {
  work_.clear();
  for (const MaskShape& shape : mask.mask) {
    const DrawItem item = item_of(shape);
    if (may_touch(item, options_.clip)) append(item, !mask.invert, work_);
  }
  if (!mask.invert) {
    // Where two shapes overlap, they would more than undo the box that hides everything.
    if (mask.mask.size() > 1) resolve(work_);
    const auto [min, max] = grown(options_.clip);
    work_.points.insert(work_.points.end(), {min, {min.x, max.y}, max, {max.x, min.y}});
    work_.close();
  }
  append_contours({work_.points, work_.ends}, false, hidden_);
}

void MaskCutter::append(const DrawItem& item, bool clockwise, Polygons& to) {
  const Contours contours = placer_.place(item, options_);
  append_contours(contours, runs_clockwise(contours) != clockwise, to);
}

void MaskCutter::resolve(Polygons& polygons) {
  trapezoids_.cut(polygons, Trapezoids::Inside::clockwise, far_edge);
  trapezoids_.trace(polygons);
}

}  // namespace anima::detail
