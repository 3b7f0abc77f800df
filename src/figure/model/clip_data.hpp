#pragma once

// A clip, baked for sampling. It knows nothing of any figure.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "figure/model/figure_def.hpp"

namespace anima::detail {

/// How far Reduce Motion lets anything move.
inline constexpr float reduced_share = 0.35f;

/// Ticks as the seconds that keys hold.
[[nodiscard]] constexpr float key_time(double ticks) {
  return static_cast<float>(ticks * (1.0 / Time::ticks_per_second));
}

/// The segments between a short track's keys, in rows that each fill a SIMD register.
struct KeyTable {
  static constexpr std::size_t most = 8;

  /// Infinite past the last segment.
  float start_times[most];
  float lengths[most];
  float starts[most];
  float rises[most];
  float eases[most];
  /// Whether every segment has `in_out_quad`.
  bool default_ease;
};

struct Track {
  std::span<const KeyDef> keys;
  Time stagger;
  Channel channel = Channel::x;
  /// Its last angle less its first, if that is a whole number of turns; otherwise zero.
  float spin = 0;
  /// A bit for each of the clip's eases that it uses; none if it uses one past the 32nd.
  std::uint32_t ease_bits = 0;
  /// Null unless it is short and SIMD is compiled in.
  const KeyTable* table = nullptr;
};

/// The tracks that have the same `part`.
struct TrackGroup {
  std::string_view pattern;
  std::span<const Track> tracks;
  /// The longest of theirs.
  Time stagger;
  bool staggered = false;
  bool has_star = false;
};

struct ClipData {
  explicit ClipData(std::shared_ptr<const ClipDef> from);
  ClipData(const ClipData&) = delete;
  ClipData& operator=(const ClipData&) = delete;

  /// The time that a track reads: a loop wraps it, and a one-shot's keys clamp it.
  [[nodiscard]] Time wrap(Time time) const {
    if (!loop || (time >= Time{} && time < duration)) return time;
    if (time < Time{} && time >= -duration) return time + duration;
    const std::int64_t rest = time.ticks() % duration.ticks();
    return Time::from_ticks(rest < 0 ? rest + duration.ticks() : rest);
  }

  /// The lap in which a loop's `time` lies; zero for a one-shot.
  [[nodiscard]] std::int64_t lap(Time time) const {
    if (!loop || (time >= Time{} && time < duration)) return 0;
    return (time.ticks() - wrap(time).ticks()) / duration.ticks();
  }

  /// A track's value at a time that has been wrapped.
  [[nodiscard]] float value(const Track& track, Time time, bool reduced) const {
    const float t = key_time(static_cast<double>(time.ticks()));
    const float full = interpolate(track.keys, t, reduced ? calm_eases : eases);
    if (!reduced || track.channel == Channel::opacity) return full;
    return track.channel == Channel::scale ? 1 + (full - 1) * reduced_share : full * reduced_share;
  }

  std::shared_ptr<const ClipDef> def;
  /// A tick or more.
  Time duration;
  bool loop;
  std::vector<TrackGroup> groups;
  std::vector<Track> tracks;
  std::vector<KeyTable> tables;
  std::vector<Ease> eases;
  /// The same, with those that reverse replaced.
  std::vector<Ease> calm_eases;
  /// A cue is crossed between its tick and the next, so one on the very end lies a tick earlier.
  std::vector<Time> cue_ticks;
  std::vector<Time> burst_ticks;

 private:
  static float interpolate(std::span<const KeyDef> keys, float t, std::span<const Ease> curves) {
    if (t <= keys.front().time) return keys.front().value;
    if (t >= keys.back().time) return keys.back().value;
    const KeyDef* from = keys.data();
    for (std::size_t count = keys.size() - 1; count > 1; count -= count / 2) {
      from += from[count / 2].time <= t ? count / 2 : 0;
    }
    const KeyDef& to = from[1];
    const float eased = curves[to.ease]((t - from->time) / (to.time - from->time));
    return from->value + (to.value - from->value) * eased;
  }
};

/// How many of `ticks` (the clip's cues or bursts) lie before `time`, counting on through a loop's
/// laps from the start of lap zero. It is negative in earlier laps, and saturates.
[[nodiscard]] std::int64_t count_before(const ClipData& clip, std::span<const Time> ticks,
                                        Time time);

/// One of the things that `count_before` counts.
struct Occurrence {
  std::size_t index;
  Time lap_start;
};
[[nodiscard]] Occurrence occurrence(const ClipData& clip, std::size_t per_lap, std::int64_t number);

}  // namespace anima::detail
