#include "check/measure/checked_figure.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/access.hpp"
#include "figure/look/look_data.hpp"
#include "figure/model/definition.hpp"
#include "library/contents.hpp"

namespace anima::check {

CheckedFigure::CheckedFigure(const std::shared_ptr<const detail::FigureDef>& definition) {
  detail::Contents contents;
  contents.figures.push_back(definition);
  detail::LibraryAccess::assign(library_, std::move(contents));
  if (!definition->looks) return;
  const detail::Skeleton& skeleton = *detail::Access::data(figure())->skeleton;
  for (const detail::LookDef& look : definition->looks->parts) {
    if (look.mask >= 0) mask_parts_ += static_cast<double>(skeleton.subtree(look.mask).size());
    if (look.shape < 0) continue;
    // A stroke that is made anew has about as many points as it has at rest, dashes and all.
    const std::size_t stroke =
        look.is_stroked() ? definition->outlines[look.stroke_outline].points().size() : 0;
    path_points_ +=
        static_cast<double>(definition->looks->shapes[look.shape].path.points().size() + stroke);
  }
}

const DrawList& CheckedFigure::draw(Clip clip, Time time, const Placement& placement) {
  Player player{figure()};
  player.stop();
  player.play(clip, {.hold = true});
  player.seek(time);
  list_.clear();
  list_.add(player, placement);
  return list_;
}

double CheckedFigure::steps_to_pose(Clip clip) const {
  // Estimates for a player, a part, a track, a part in a mask, and a point that is made anew.
  const std::size_t tracks = clip ? detail::definition(clip)->tracks.size() : 0;
  return 500 + 80.0 * figure().part_count() + 30.0 * static_cast<double>(tracks) +
         80 * mask_parts_ + (moves_looks(clip) ? 60 * path_points_ : 0);
}

std::optional<Region> CheckedFigure::silhouette(Budget& budget) {
  constexpr double least_lines = 200;
  Bodies seen = bodies();
  const std::span<const DrawItem> items = seen.items();
  for (const DrawItem& item : items) {
    // An estimate of 5 steps to turn a point and stretch the box to it.
    if (!budget.spend(5.0 * static_cast<double>(item.outline->points().size())))
      return std::nullopt;
  }
  const Bounds box = bounds_of(items);
  // A speck far from the origin gets fewer lines, so that they all lie within a region's range.
  const double from_origin = std::max(-box.min.y, box.max.y);
  Region region{std::max((box.max.y - box.min.y) / least_lines, from_origin / 4096)};
  // A few at a time, so that memory holds the union so far and not every part's stretches.
  constexpr double steps_a_batch = 3e7;
  const Region empty = region;
  std::vector<DrawItem> batch;
  double steps = 0;
  for (std::size_t at = 0; at < items.size(); ++at) {
    if (seen.is_masked(at)) {
      const std::optional<Region> shown = seen.region_of(at, empty, budget);
      if (!shown || !budget.spend(20 * steps_to_compare(region, *shown))) return std::nullopt;
      region.include(*shown);
    } else {
      steps += region.steps_to_include(batch.emplace_back(items[at]));
    }
    if (steps < steps_a_batch && at + 1 < items.size()) continue;
    if (!budget.spend(std::exchange(steps, 0))) return std::nullopt;
    region.include(std::exchange(batch, {}));
  }
  return region;
}

Bounds bounds_of(std::span<const DrawItem> items) {
  std::optional<Bounds> box;
  for (const DrawItem& item : items) {
    for (const Vec2 point : item.outline->points()) {
      const Vec2 p = item.matrix * point;
      box = joined(box.value_or(Bounds{p, p}), {p, p});
    }
  }
  return box.value_or(Bounds{});
}

Bounds loose_bounds_of(const DrawItem& item) {
  const Bounds own = item.outline->bounds();
  const Affine& m = item.matrix;
  const Vec2 centre = m * ((own.min + own.max) / 2);
  const Vec2 half = (own.max - own.min) / 2;
  const Vec2 reach{std::abs(m.a) * half.x + std::abs(m.c) * half.y,
                   std::abs(m.b) * half.x + std::abs(m.d) * half.y};
  return {centre - reach, centre + reach};
}

Bounds joined(const Bounds& a, const Bounds& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

std::size_t count_keys(Clip clip) {
  std::size_t keys = 0;
  for (const detail::TrackDef& track : detail::definition(clip)->tracks) keys += track.keys.size();
  return keys;
}

bool moves_looks(Clip clip) { return clip && detail::Access::data(clip)->look_channels != 0; }

}  // namespace anima::check
