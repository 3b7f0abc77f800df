#include "check/measure/flashing.hpp"

#include <anima/render/rasterizer.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>

#include "check/measure/flash_counter.hpp"
#include "figure/model/definition.hpp"
#include "figure/model/sorted_indices.hpp"
#include "render/list/traversal.hpp"

namespace anima::check {
namespace {

/// Enough to see the clip's two closest keys apart.
int frame_rate(const detail::ClipDef& clip) {
  double closest = clip.duration.seconds();
  for (const detail::TrackDef& track : clip.tracks) {
    for (std::size_t key = 1; key < track.keys.size(); ++key) {
      closest = std::min<double>(closest, track.keys[key].time - track.keys[key - 1].time);
    }
  }
  return static_cast<int>(std::clamp(std::ceil(2 / std::max(closest, 1e-3)), 30.0, 240.0));
}

struct Stretch {
  double from;
  double length;
};

/// All of a clip, and a second more of a loop. Of a very long one, the seconds with the most keys.
std::vector<Stretch> stretches_to_watch(Figure figure, Clip clip) {
  constexpr std::size_t most_seconds = 120;
  const double length = detail::length_with_bursts(figure, clip).seconds();
  if (length <= most_seconds) return {{0, length + (clip.loops() ? 1 : 0)}};

  std::map<double, int> keys_in_second;
  for (const detail::TrackDef& track : detail::definition(clip)->tracks) {
    for (const detail::KeyDef& key : track.keys) ++keys_in_second[std::floor(key.time)];
  }
  std::multimap<int, double, std::greater<>> busiest;
  for (const auto& [second, keys] : keys_in_second) busiest.emplace(keys, second);
  std::vector<Stretch> stretches;
  for (const auto& [keys, second] : busiest) {
    if (stretches.size() < most_seconds / 3) stretches.push_back({std::max(second - 1, 0.0), 3});
  }
  return stretches;
}

/// As large as fits the field, in the middle of the picture. A figure that is clear at rest is
/// measured by its reach.
Placement place_in_field(CheckedFigure& checked) {
  const float reach = checked.figure().reach() > 0 ? checked.figure().reach() : 1;
  Bounds box = bounds_of(checked.bodies().items());
  if (!(box.max.x > box.min.x && box.max.y > box.min.y)) box = {{-reach, -reach}, {reach, reach}};
  const Vec2 size = box.max - box.min;
  const float scale = std::min(field_width / size.x, field_height / size.y);
  return {.at = Vec2{picture_width, picture_height} / 2 - (box.min + box.max) * (scale / 2),
          .scale = scale};
}

/// Whether drawing `now` for `before` would move no edge by one of WCAG's pixels, and no opacity by
/// a hundredth. Most frames of a calm clip are like that, and need no picture.
bool looks_the_same(const DrawItem& before, const DrawItem& now) {
  constexpr float one_pixel = field_height / 256.f;
  if (before.outline != now.outline || before.fill != now.fill ||
      std::abs(before.opacity - now.opacity) > 0.01f) {
    return false;
  }
  const Bounds box = now.outline->bounds();
  const std::array corners{box.min, box.max, Vec2{box.min.x, box.max.y},
                           Vec2{box.max.x, box.min.y}};
  return std::ranges::all_of(corners, [&](Vec2 corner) {
    const Vec2 shift = now.matrix * corner - before.matrix * corner;
    return std::abs(shift.x) < one_pixel && std::abs(shift.y) < one_pixel;
  });
}

/// From estimates for a picture, for an item, and for a point of its outline.
double steps_to_paint(const DrawList& list) {
  double steps = 6'000;
  for (const DrawItem& item : list.items()) {
    steps += 300 + 8.0 * static_cast<double>(item.outline->points().size());
  }
  for (const DrawStep& step : list.steps()) {
    if (detail::has_effect(step)) steps += 1'000;
    for (const MaskShape& shape : step.mask) {
      steps += 300 + 8.0 * static_cast<double>(shape.outline->points().size());
    }
  }
  return steps;
}

class ClipWatcher {
 public:
  ClipWatcher(CheckedFigure& checked, Budget& budget)
      : checked_(checked), budget_(budget), placement_(place_in_field(checked)) {}

  /// The most changes in any second.
  int watch(Clip clip) {
    // Finding the closest keys, and the busiest seconds, takes about 20 steps for each key.
    if (!budget_.spend(20.0 * static_cast<double>(count_keys(clip)))) return 0;
    const int rate = frame_rate(*detail::definition(clip));
    int most = 0;
    for (const Stretch& stretch : stretches_to_watch(checked_.figure(), clip)) {
      most = std::max(most, watch(clip, stretch, rate));
    }
    return most;
  }

 private:
  int watch(Clip clip, const Stretch& stretch, int rate) {
    const double steps_to_pose = checked_.steps_to_pose(clip);
    std::optional<FlashCounter> counter;
    for (int frame = 0; frame <= std::ceil(stretch.length * rate); ++frame) {
      if (!budget_.spend(steps_to_pose)) break;
      const DrawList& list =
          checked_.draw(clip, seconds(stretch.from) + frames(frame, rate), placement_);
      // Items say nothing of a mask that has moved, or of an outline that was made anew.
      const bool items_tell =
          !moves_looks(clip) && std::ranges::none_of(list.steps(), detail::has_effect);
      if (counter && items_tell && std::ranges::equal(painted_, list.items(), looks_the_same)) {
        continue;
      }
      if (!budget_.spend(steps_to_paint(list))) break;
      painted_.assign(list.items().begin(), list.items().end());
      FlashPicture picture{};
      rasterizer_.draw(
          list,
          Surface{.pixels = picture.data(), .width = picture_width, .height = picture_height});
      if (counter) {
        counter->watch(frame, picture);
      } else {
        counter.emplace(rate, picture);
      }
    }
    return counter ? counter->most_changes() : 0;
  }

  CheckedFigure& checked_;
  Budget& budget_;
  Placement placement_;
  Rasterizer rasterizer_;
  /// What the last picture showed.
  std::vector<DrawItem> painted_;
};

}  // namespace

std::vector<double> flashes_a_second(CheckedFigure& checked, Budget& budget) {
  const std::span<const Clip> clips = checked.figure().clips();
  std::vector<double> flashes(clips.size());
  double steps_to_place = 0;
  const Bodies bodies = checked.bodies();
  for (const DrawItem& item : bodies.items()) {
    steps_to_place += 5.0 * static_cast<double>(item.outline->points().size());
  }
  if (!budget.spend(steps_to_place)) return flashes;

  // The clips with the most keys a second go first, in case the budget does not reach them all.
  std::vector<double> key_rates;
  key_rates.reserve(clips.size());
  for (const Clip clip : clips) {
    const double length = std::max(detail::definition(clip)->duration.seconds(), 1e-3);
    key_rates.push_back(static_cast<double>(count_keys(clip)) / length);
  }
  const auto busier = [&](std::uint32_t a, std::uint32_t b) { return key_rates[a] > key_rates[b]; };
  ClipWatcher watcher{checked, budget};
  for (const std::uint32_t at : detail::sorted_indices(clips.size(), busier)) {
    flashes[at] = watcher.watch(clips[at]) / 2.0;
  }
  return flashes;
}

}  // namespace anima::check
