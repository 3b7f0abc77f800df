#include "export/sampling/framing.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "export/sampling/limits.hpp"
#include "export/sampling/timeline.hpp"
#include "render/list/traversal.hpp"
#include "shape/shapes.hpp"

namespace anima::exports {
namespace {

/// An alpha below this changes no 8-bit pixel by more than one level.
constexpr float faintest = 1.f / 255;
constexpr double samples_per_second = 120;
/// The share of a picture's side left clear beside anything with an edge.
constexpr float solid_margin = 0.04f;

bool is_empty(Bounds box) { return box.min.x > box.max.x; }

void grow(Bounds& box, Bounds other) {
  if (!std::isfinite(other.min.x + other.min.y + other.max.x + other.max.y)) return;
  box.min = {std::min(box.min.x, other.min.x), std::min(box.min.y, other.min.y)};
  box.max = {std::max(box.max.x, other.max.x), std::max(box.max.y, other.max.y)};
}

/// A quick test that spares measuring the curves of most items.
bool surely_within(Bounds box, const DrawItem& item) {
  const auto [low, high] = item.outline->bounds();
  return std::ranges::all_of(
      std::array{low, high, Vec2{low.x, high.y}, Vec2{high.x, low.y}}, [&](Vec2 corner) {
        const Vec2 p = item.matrix * corner;
        return p.x >= box.min.x && p.x <= box.max.x && p.y >= box.min.y && p.y <= box.max.y;
      });
}

/// The share of a halo's radius beyond which it is too faint to see.
float visible_share(const DrawItem& halo) {
  const int last = halo.fill.count - 1;
  const auto alpha = [&](int stop) {
    return halo.fill.colors[static_cast<std::size_t>(stop)].a * halo.opacity;
  };
  if (alpha(last) >= faintest) return 1;
  for (int stop = last - 1; stop >= 0; --stop) {
    if (alpha(stop) < faintest) continue;
    const float beyond = (alpha(stop) - faintest) / (alpha(stop) - alpha(stop + 1));
    return (static_cast<float>(stop) + beyond) / static_cast<float>(last);
  }
  return 0;
}

Bounds common(Bounds a, Bounds b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

/// Goes through a list, and grows an extent by what shows.
class Measurer {
 public:
  Measurer(Extent& extent, bool bodies_only) : extent_(&extent), bodies_only_(bodies_only) {}

  void item(const DrawItem& item, const DrawStep& /*step*/) {
    if (item.opacity * around_.back().opacity < faintest / 2) return;
    if (bodies_only_ && item.role != DrawItem::Role::body) return;
    if (item.role == DrawItem::Role::halo) {
      const float share = visible_share(item);
      if (share > 0) add(extent_->whole, *item.outline, item.matrix * Affine::scale(share));
    } else if (!surely_within(extent_->solid, item)) {
      add(extent_->solid, *item.outline, item.matrix);
    }
  }

  void push(const DrawStep& step) {
    Surroundings inner = around_.back();
    inner.opacity *= step.opacity;
    if (step.kind == DrawStep::Kind::push_mask && !step.invert) {
      Bounds area = Extent::nothing;
      for (const MaskShape& shape : step.mask) {
        if (!detail::is_painted(detail::item_of(shape))) continue;
        grow(area, detail::bounds_under(*shape.outline, shape.matrix));
      }
      inner.window = common(inner.window, area);
    }
    around_.push_back(inner);
  }

  void pop(const DrawStep& /*step*/) { around_.pop_back(); }

 private:
  /// What the masks and groups around an item do to it.
  struct Surroundings {
    Bounds window{{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    float opacity = 1;
  };

  void add(Bounds& box, const Outline& outline, const Affine& matrix) const {
    const Bounds seen = common(detail::bounds_under(outline, matrix), around_.back().window);
    if (seen.min.x <= seen.max.x && seen.min.y <= seen.max.y) grow(box, seen);
  }

  Extent* extent_;
  bool bodies_only_;
  std::vector<Surroundings> around_{Surroundings{}};
};

}  // namespace

void Extent::include(const DrawList& list, bool bodies_only) {
  Measurer measurer{*this, bodies_only};
  detail::traverse(list, measurer);
  grow(whole, solid);
}

void Extent::include(const Scene& scene) {
  const Time length = scene.length();
  const double steps = std::min<double>(length.seconds() * samples_per_second, max_frames);
  DrawList list;
  for (const Time time : even_times(length, static_cast<int>(std::ceil(steps)))) {
    scene.draw(list, time);
    include(list);
  }
}

Extent extent_of(const Scene& scene) {
  Extent extent;
  extent.include(scene);
  return extent;
}

float fitting_scale(Bounds box, Vec2 room) {
  if (is_empty(box)) box = {{-1, -1}, {1, 1}};
  constexpr float least = 1e-6f;
  const Vec2 size = box.max - box.min;
  return std::min(room.x / std::max(size.x, least), room.y / std::max(size.y, least));
}

Placement centred(Bounds box, Vec2 centre, float scale) {
  return {.at = centre - (box.min + box.max) * (scale / 2), .scale = scale};
}

Placement fit(const Extent& extent, int width, int height) {
  const Vec2 size{static_cast<float>(width), static_cast<float>(height)};
  // A pixel and a half each side: one stays clear, and a half allows for rounding the origin.
  const Vec2 room{std::max(size.x - 3, size.x / 2), std::max(size.y - 3, size.y / 2)};
  Bounds box = extent.whole;
  if (!is_empty(extent.solid)) {
    const float margin = solid_margin * std::min(size.x, size.y) / fitting_scale(box, room);
    grow(box, {extent.solid.min - Vec2{margin, margin}, extent.solid.max + Vec2{margin, margin}});
  }
  Placement placement = centred(box, size / 2, fitting_scale(box, room));
  placement.at = {std::round(placement.at.x), std::round(placement.at.y)};
  return placement;
}

}  // namespace anima::exports
