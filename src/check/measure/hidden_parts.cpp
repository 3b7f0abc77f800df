#include "check/measure/hidden_parts.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "check/measure/cover.hpp"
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

bool is_opaque(const DrawItem& item) { return alpha_of(item).low > 254.5f / 255; }

/// Whether the clip changes the opacity of anything but the figure as a whole.
bool fades_parts(Figure figure, Clip clip) {
  return std::ranges::any_of(detail::definition(clip)->tracks, [&](const detail::TrackDef& track) {
    return track.channel == detail::Channel::opacity && !track.part.empty() &&
           track.part != figure.part_name(0);
  });
}

/// The most that has shown of each part so far.
class Sightings {
 public:
  Sightings(Figure figure, Budget& budget)
      : pixel_(2.0 * (figure.reach() > 0 ? figure.reach() : 1) / picture_size), budget_(budget) {
    for (const detail::PartDef& part : detail::definition(figure)->parts) {
      pixels_.push_back(part.outline < 0 ? 1 : 0);
      unseen_ += part.outline < 0 ? 0 : 1;
    }
  }

  [[nodiscard]] bool done() const { return unseen_ == 0 || budget_.ran_out(); }

  /// Raises each part's count to the pixels of it that no opaque or `solid` part in front covers.
  void look(const std::vector<DrawItem>& bodies, const std::vector<bool>& solid) {
    const auto unseen = [&](const DrawItem& item) { return pixels_[item.index] < 1; };
    const std::ranges::subrange wanted{std::ranges::find_if(bodies, unseen), bodies.end()};
    if (wanted.empty()) return;
    Bounds box = loose_bounds_of(wanted.front());
    for (const DrawItem& item : wanted) {
      if (unseen(item)) box = joined(box, loose_bounds_of(item));
    }
    const Region empty{std::max<double>(pixel_, std::max(-box.min.y, box.max.y) / 1024)};
    cover_.reset(box, empty.spacing());
    for (const DrawItem& item : wanted | std::views::reverse) {
      const bool opaque = solid[item.index] || is_opaque(item);
      if (!opaque && !unseen(item)) continue;
      // An estimate for placing a box and finding that it is hidden.
      if (!budget_.spend(100)) return;
      const Bounds own = loose_bounds_of(item);
      if (own.max.x < box.min.x || own.min.x > box.max.x || cover_.hides(own)) continue;
      if (!budget_.spend(empty.steps_to_include(item))) return;
      Region part = empty;
      part.include({&item, 1});
      if (unseen(item)) {
        double& most = pixels_[item.index];
        most = std::max(most, cover_.area_left_of(part) / (pixel_ * pixel_));
        if (most >= 1) --unseen_;
      }
      if (opaque) cover_.add(part);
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

std::vector<HiddenPart> hidden_parts(CheckedFigure& checked, Budget& budget) {
  const Figure figure = checked.figure();
  const std::vector<DrawItem> at_rest = checked.bodies();
  // A glimpse through a figure that is fading in or out as a whole does not count.
  const std::vector<bool> none(static_cast<std::size_t>(figure.part_count()));
  std::vector<bool> opaque_at_rest = none;
  for (const DrawItem& item : at_rest) opaque_at_rest[item.index] = is_opaque(item);

  Sightings sightings{figure, budget};
  sightings.look(at_rest, none);
  for (const Clip clip : figure.clips()) {
    // Sorting a clip's keys takes about 50 steps for each.
    if (sightings.done() || !budget.spend(50.0 * static_cast<double>(count_keys(clip)))) break;
    const std::vector<bool>& solid = fades_parts(figure, clip) ? none : opaque_at_rest;
    for (const Time time : times_to_look(figure, clip)) {
      if (sightings.done() || !budget.spend(checked.steps_to_pose(clip))) break;
      sightings.look(checked.bodies(clip, time), solid);
    }
  }
  return sightings.hidden();
}

}  // namespace anima::check
