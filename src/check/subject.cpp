#include "check/subject.hpp"

#include <algorithm>
#include <optional>

#include "library/contents.hpp"

namespace anima::check {

Subject::Subject(const std::shared_ptr<const detail::FigureDef>& definition) {
  detail::Contents contents;
  contents.figures.push_back(definition);
  detail::LibraryAccess::assign(library_, std::move(contents));
}

const DrawList& Subject::draw(Clip clip, Time time, const Placement& placement) {
  Player player{figure()};
  player.stop();
  player.play(clip, {.hold = true});
  player.seek(time);
  list_.clear();
  list_.add(player, placement);
  return list_;
}

std::vector<DrawItem> Subject::bodies(Clip clip, Time time) {
  std::vector<DrawItem> seen;
  for (const DrawItem& item : draw(clip, time).items()) {
    if (item.role == DrawItem::Role::body && alpha_of(item).high >= 0.5f / 255)
      seen.push_back(item);
  }
  return seen;
}

Region Subject::silhouette() {
  constexpr double least_lines = 200;
  const std::vector<DrawItem> items = bodies();
  const Bounds box = bounds_of(items);
  // A speck far from the origin gets fewer lines, so that they all lie within a region's range.
  const double from_origin = std::max(-box.min.y, box.max.y);
  Region region{std::max((box.max.y - box.min.y) / least_lines, from_origin / 4096)};
  region.include(items);
  return region;
}

Bounds bounds_of(std::span<const DrawItem> items) {
  std::optional<Bounds> box;
  for (const DrawItem& item : items) {
    for (const Vec2 point : item.outline->points()) {
      const Vec2 p = item.matrix * point;
      if (!box) box = {p, p};
      box->min = {std::min(box->min.x, p.x), std::min(box->min.y, p.y)};
      box->max = {std::max(box->max.x, p.x), std::max(box->max.y, p.y)};
    }
  }
  return box.value_or(Bounds{});
}

detail::Range alpha_of(const DrawItem& item) {
  const auto [least, most] =
      std::ranges::minmax(std::span{item.fill.colors}.first(item.fill.count), {}, &Color::a);
  return {least.a * item.opacity, most.a * item.opacity};
}

}  // namespace anima::check
