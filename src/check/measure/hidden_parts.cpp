#include "check/measure/hidden_parts.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "check/measure/cover.hpp"
#include "core/access.hpp"
#include "figure/look/look_data.hpp"
#include "figure/model/definition.hpp"

namespace anima::check {
namespace {

/// Thirty frames a second, and the keys, since a part may show only between two frames.
std::vector<Time> times_to_look(Figure figure, Clip clip) {
  constexpr std::size_t most = 600;
  std::vector<Time> keys;
  for (const detail::TrackDef& track : detail::definition(clip)->tracks) {
    for (const detail::KeyDef& key : track.keys) keys.push_back(seconds(key.time));
  }
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());

  std::vector<Time> times;
  for (std::size_t at = 0; at < keys.size(); at += 1 + keys.size() / most)
    times.push_back(keys[at]);
  const Time length = figure.length(clip);
  const auto steps = static_cast<int>(std::clamp<double>(length.seconds() * 30, 1, most));
  for (int step = 0; step <= steps; ++step) times.push_back(length * (1.0 * step / steps));
  return times;
}

/// Whether the clip changes the opacity of anything but the figure as a whole.
bool fades_parts(Figure figure, Clip clip) {
  return std::ranges::any_of(detail::definition(clip)->tracks, [&](const detail::TrackDef& track) {
    if (std::ranges::any_of(track.colors, [](Color color) { return color.a < 1; })) return true;
    return track.channel == detail::Channel::opacity && !track.part.empty() &&
           track.part != figure.part_name(0);
  });
}

/// The most that has shown of each part so far.
class Sightings {
 public:
  Sightings(Figure figure, Budget& budget)
      : pixel_(2.0 * (figure.reach() > 0 ? figure.reach() : 1) / picture_size), budget_(budget) {
    for (const bool shown : parts_meant_to_show(figure)) {
      pixels_.push_back(shown ? 0 : 1);
      unseen_ += shown ? 1 : 0;
    }
  }

  [[nodiscard]] bool done() const { return unseen_ == 0 || budget_.ran_out(); }

  /// Raises each part's count to the pixels of it that no opaque or `solid` part in front covers.
  void look(Bodies& bodies, const std::vector<bool>& solid) {
    const std::span<const DrawItem> items = bodies.items();
    const auto unseen = [&](const DrawItem& item) { return pixels_[item.index] < 1; };
    const auto first =
        static_cast<std::size_t>(std::ranges::find_if(items, unseen) - items.begin());
    if (first == items.size()) return;
    Bounds box = loose_bounds_of(items[first]);
    for (const DrawItem& item : items.subspan(first)) {
      if (unseen(item)) box = joined(box, loose_bounds_of(item));
    }
    const Region empty{std::max<double>(pixel_, std::max(-box.min.y, box.max.y) / 1024)};
    cover_.reset(box, empty.spacing());
    for (std::size_t at = items.size(); at-- > first;) {
      const DrawItem& item = items[at];
      const bool opaque = solid[item.index] || bodies.is_opaque(at);
      if (!opaque && !unseen(item)) continue;
      // An estimate for placing a box and finding that it is hidden.
      if (!budget_.spend(100)) return;
      const Bounds own = loose_bounds_of(item);
      if (own.max.x < box.min.x || own.min.x > box.max.x || cover_.hides(own)) continue;
      const std::optional<Region> part = bodies.region_of(at, empty, budget_);
      if (!part) return;
      if (unseen(item)) {
        double& most = pixels_[item.index];
        most = std::max(most, cover_.area_left_of(*part) / (pixel_ * pixel_));
        if (most >= 1) --unseen_;
      }
      if (opaque) cover_.add(*part);
    }
  }

  [[nodiscard]] std::vector<HiddenPart> hidden() const {
    std::vector<HiddenPart> parts;
    for (std::size_t part = 0; part < pixels_.size() && !budget_.ran_out(); ++part) {
      if (pixels_[part] < 1) parts.push_back({static_cast<int>(part), pixels_[part]});
    }
    return parts;
  }

 private:
  /// A pixel's side, in the figure's units.
  double pixel_;
  Budget& budget_;
  std::vector<double> pixels_;
  int unseen_ = 0;
  Cover cover_;
};

}  // namespace

std::vector<bool> parts_meant_to_show(Figure figure) {
  const detail::FigureData& data = *detail::Access::data(figure);
  const detail::FigureDef& def = *data.def;
  std::vector<bool> meant(def.parts.size());
  for (int part = 0; part < figure.part_count(); ++part) {
    const int outline = def.parts[part].outline;
    if (outline < 0 || lineage_of(data, part).hidden) continue;
    const detail::LookDef* look = look_of(def, part);
    // The game may give a text to one that has none.
    if (def.texts && def.outlines[outline].points().empty()) continue;
    meant[part] = look == nullptr || look->is_filled() || look->is_stroked();
  }
  for (int part = 0; part < figure.part_count(); ++part) {
    const detail::LookDef* look = look_of(def, part);
    if (look == nullptr || look->mask < 0) continue;
    if (data.skeleton->bones[look->mask].carries(data.skeleton->bones[part])) continue;
    for_each_in_mask(data, part, [&](int shape) { meant[shape] = false; });
  }
  return meant;
}

std::vector<HiddenPart> hidden_parts(CheckedFigure& checked, Budget& budget) {
  const Figure figure = checked.figure();
  Bodies at_rest = checked.bodies();
  // A glimpse through a figure that is fading in or out as a whole does not count.
  const std::vector<bool> none(static_cast<std::size_t>(figure.part_count()));
  std::vector<bool> opaque_at_rest = none;
  for (const DrawItem& item : at_rest.items()) opaque_at_rest[item.index] = true;
  for (std::size_t at = 0; const DrawItem& item : at_rest.items()) {
    if (!at_rest.is_opaque(at++)) opaque_at_rest[item.index] = false;
  }

  Sightings sightings{figure, budget};
  sightings.look(at_rest, none);
  for (const Clip clip : figure.clips()) {
    // Sorting a clip's keys takes about 50 steps for each.
    if (sightings.done() || !budget.spend(50.0 * static_cast<double>(count_keys(clip)))) break;
    const std::vector<bool>& solid = fades_parts(figure, clip) ? none : opaque_at_rest;
    for (const Time time : times_to_look(figure, clip)) {
      if (sightings.done() || !budget.spend(checked.steps_to_pose(clip))) break;
      Bodies bodies = checked.bodies(clip, time);
      sightings.look(bodies, solid);
    }
  }
  return sightings.hidden();
}

}  // namespace anima::check
