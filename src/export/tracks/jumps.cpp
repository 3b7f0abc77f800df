// A step in which some property changes much more than in the step before or after is halved. A
// change that is continuous then falls about evenly into the halves, and a jump stays in one.

#include "export/tracks/jumps.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/maths.hpp"
#include "export/sampling/limits.hpp"

namespace anima::exports {
namespace {

constexpr int halvings = 8;
/// The least jumps that are worth holding: of a point in pixels, and of a colour or an opacity.
constexpr float least_distance = 0.25F;
constexpr float least_level = 0.02F;
/// How many times more than its neighbour a step, and then a half, must change to be looked into.
/// The steepest continuous ease, `circ`, puts 2.4 times more into one half than the other.
constexpr float uneven_steps = 1.5F;
constexpr float uneven_halves = 3;

/// How much each property changes in one step, where 1 is the least that is worth holding.
using Change = std::array<float, 16>;

float color_change(const Color& from, const Color& to) {
  float most = 0;
  for (const auto part : {&Color::r, &Color::g, &Color::b, &Color::a}) {
    most = std::max(most, std::abs(to.*part - from.*part));
  }
  return most;
}

/// Of the colours and offsets of its stops.
float paint_change(const ItemTrack& track, std::size_t sample) {
  float most = 0;
  for (std::size_t i = 0; i < track.fill[sample].count; ++i) {
    most = std::max(most,
                    color_change(track.fill[sample].colors[i], track.fill[sample + 1].colors[i]));
  }
  if (!track.gradient.changes()) return most;
  for (std::size_t i = 0; i < track.gradient[sample].stops.size(); ++i) {
    const GradientStop& from = track.gradient[sample].stops[i];
    const GradientStop& to = track.gradient[sample + 1].stops[i];
    most = std::max({most, color_change(from.color, to.color), std::abs(to.offset - from.offset)});
  }
  return most;
}

float gradient_movement(const ItemTrack& track, std::size_t sample) {
  if (!track.gradient.changes()) return 0;
  const GradientSample& a = track.gradient[sample];
  const GradientSample& b = track.gradient[sample + 1];
  return std::max({length(b.from - a.from), length(b.to - a.to), length(b.focus - a.focus)});
}

float edge_change(const Contours& from, const Contours& to) {
  if (&from == &to) return 0;
  float most = 0;
  for (std::size_t i = 0; i < from.points.size(); ++i) {
    most = std::max(most, length(to.points[i] - from.points[i]));
  }
  return most;
}

/// How far its width, its dashes, their offset and each number of its trim move a stroke's edge.
std::array<float, 6> stroke_change(const ItemTrack& track, std::size_t sample) {
  if (!track.stroke.changes()) return {};
  const StrokeSample& a = track.stroke[sample];
  const StrokeSample& b = track.stroke[sample + 1];
  const float lap = track.outline[sample]->length;
  float dashes = 0;
  for (std::size_t i = 0; i < a.dash.size(); ++i) dashes += std::abs(b.dash[i] - a.dash[i]);
  return {(b.width - a.width) / 2,         dashes,
          b.dash_offset - a.dash_offset,   (b.trim_start - a.trim_start) * lap,
          (b.trim_end - a.trim_end) * lap, (b.trim_offset - a.trim_offset) * lap};
}

Change change_after(const ItemTrack& track, std::size_t sample) {
  const std::size_t next = sample + 1;
  if (track.is_group())
    return {std::abs(track.opacity[next] - track.opacity[sample]) / least_level};
  const Affine& m = track.matrix[sample];
  const Affine& n = track.matrix[next];
  const float radius =
      track.outline[next]->radius + (track.stroke.empty() ? 0 : track.stroke[next].width / 2);
  const float stretch = detail::largest_stretch(track.opacity[next] > 0 ? n : m);
  // A particle is born opaque but with no size, which is no jump to the eye.
  const float fade = radius * stretch < least_distance
                         ? 0
                         : std::abs(track.opacity[next] - track.opacity[sample]) / least_level;
  if (track.opacity[sample] == 0 || track.opacity[next] == 0) return {fade};
  const auto moved = [](float distance) { return std::abs(distance) / least_distance; };
  const std::array stroke = stroke_change(track, sample);
  return {fade,
          moved((n.a - m.a) * radius),
          moved((n.b - m.b) * radius),
          moved((n.c - m.c) * radius),
          moved((n.d - m.d) * radius),
          moved(n.e - m.e),
          moved(n.f - m.f),
          moved(edge_change(*track.outline[sample], *track.outline[next]) * stretch),
          paint_change(track, sample) / least_level,
          moved(gradient_movement(track, sample) * stretch),
          moved(stroke[0] * stretch),
          moved(stroke[1] * stretch),
          moved(stroke[2] * stretch),
          moved(stroke[3] * stretch),
          moved(stroke[4] * stretch),
          moved(stroke[5] * stretch)};
}

bool stands_out(const Change& change, const Change& beside, float factor) {
  for (std::size_t i = 0; i < change.size(); ++i) {
    if (change[i] > 1 && change[i] > factor * beside[i]) return true;
  }
  return false;
}

std::vector<Jump> uneven(std::span<const ItemTrack> tracks, std::size_t steps) {
  std::vector<bool> marked(steps);
  for_each_track(tracks, [&](const ItemTrack& track) {
    Change before{};
    for (std::size_t step = 0; step <= steps; ++step) {
      const Change change = step < steps ? change_after(track, step) : Change{};
      if (stands_out(change, before, uneven_steps)) marked[step] = true;
      if (stands_out(before, change, uneven_steps)) marked[step - 1] = true;
      before = change;
    }
  });
  std::vector<Jump> found;
  for (std::size_t step = 0; step < steps; ++step) {
    if (marked[step]) found.push_back({step});
  }
  return found;
}

/// Adds to `halves` each half of `jump` in which something still jumps.
void halve(const Jump& jump, std::span<const ItemTrack> three_samples, std::vector<Jump>& halves) {
  bool early = false;
  bool late = false;
  for_each_track(three_samples, [&](const ItemTrack& track) {
    const Change first_half = change_after(track, 0);
    const Change second_half = change_after(track, 1);
    early = early || stands_out(first_half, second_half, uneven_halves);
    late = late || stands_out(second_half, first_half, uneven_halves);
  });
  const double middle = (jump.before + jump.after) / 2;
  if (early) halves.push_back({jump.sample, jump.before, middle});
  if (late) halves.push_back({jump.sample, middle, jump.after});
}

}  // namespace

Time time_between(std::span<const Time> times, std::size_t sample, double share) {
  return share == 1 ? times[sample + 1]
                    : times[sample] + (times[sample + 1] - times[sample]) * share;
}

std::vector<Jump> find_jumps(const Scene& scene, const Placement& placement,
                             std::span<const Time> times, std::span<const ItemTrack> tracks) {
  std::vector<Jump> jumps = uneven(tracks, times.size() - 1);
  std::size_t count = 0;
  for_each_track(tracks, [&](const ItemTrack& /*track*/) { ++count; });
  std::int64_t work = 0;
  for (int round = 0; round < halvings; ++round) {
    work += static_cast<std::int64_t>(3 * jumps.size() * count);
    // Without one halving nothing is known to be a jump.
    if (round > 0 && work > max_track_samples) break;
    std::vector<Jump> halves;
    for (const Jump& jump : jumps) {
      const auto at = [&](double share) { return time_between(times, jump.sample, share); };
      const std::array three{at(jump.before), at((jump.before + jump.after) / 2), at(jump.after)};
      const Result<std::vector<ItemTrack>> probed = item_tracks(scene, three, placement);
      if (probed) halve(jump, *probed, halves);
    }
    jumps = std::move(halves);
  }
  return jumps;
}

}  // namespace anima::exports
