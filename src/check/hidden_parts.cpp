#include "check/hidden_parts.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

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

/// Raises each part's count to the pixels of it that no opaque or `solid` part in front covers.
void look(const std::vector<DrawItem>& bodies, const std::vector<bool>& solid, double pixel,
          std::vector<double>& pixels) {
  const auto unseen = [&](const DrawItem& item) { return pixels[item.index] < 1; };
  const std::ranges::subrange wanted{std::ranges::find_if(bodies, unseen), bodies.end()};
  const Bounds box = bounds_of(wanted);
  const Region empty{std::max<double>(pixel, std::max(-box.min.y, box.max.y) / 1024)};
  Region cover = empty;
  for (const DrawItem& item : wanted | std::views::reverse) {
    const bool opaque = solid[item.index] || is_opaque(item);
    if (!opaque && !unseen(item)) continue;
    Region part = empty;
    part.include({&item, 1});
    const double showing = (part.area() - part.shared_area(cover)) / (pixel * pixel);
    pixels[item.index] = std::max(pixels[item.index], showing);
    if (opaque) cover.include(part);
  }
}

}  // namespace

std::vector<HiddenPart> hidden_parts(Subject& subject) {
  const Figure figure = subject.figure();
  const std::vector<detail::PartDef>& parts = detail::definition(figure)->parts;
  const double pixel = 2.0 * (figure.reach() > 0 ? figure.reach() : 1) / picture_size;

  std::vector<double> pixels;
  pixels.reserve(parts.size());
  for (const detail::PartDef& part : parts) pixels.push_back(part.outline < 0 ? 1 : 0);
  const auto all_seen = [&] { return std::ranges::min(pixels) >= 1; };

  // A glimpse through a figure that is fading in or out as a whole does not count.
  const std::vector<bool> none(parts.size());
  std::vector<bool> opaque_at_rest = none;
  for (const DrawItem& item : subject.bodies()) opaque_at_rest[item.index] = is_opaque(item);

  look(subject.bodies(), none, pixel, pixels);
  for (const Clip clip : figure.clips()) {
    if (all_seen()) break;
    const std::vector<bool>& solid = fades_parts(figure, clip) ? none : opaque_at_rest;
    for (const Time time : times_to_look(figure, clip)) {
      if (!all_seen()) look(subject.bodies(clip, time), solid, pixel, pixels);
    }
  }

  std::vector<HiddenPart> hidden;
  for (int part = 0; part < figure.part_count(); ++part) {
    if (pixels[part] < 1) hidden.push_back({part, pixels[part]});
  }
  return hidden;
}

}  // namespace anima::check
