#pragma once

// A clip, baked for sampling. It knows nothing of any figure: binding.hpp matches its tracks to
// parts.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "figure/kernels/key_tables.hpp"
#include "figure/model/figure_def.hpp"

namespace anima::detail {

/// How far Reduce Motion lets anything move.
inline constexpr float reduced_share = 0.35f;

/// Ticks as the seconds that keys hold.
[[nodiscard]] constexpr float key_time(double ticks) {
  return static_cast<float>(ticks * (1.0 / Time::ticks_per_second));
}

/// The values of a track over time.
struct Curve {
  /// None if Reduce Motion drops the track.
  std::span<const KeyDef> keys;
  /// Its last value less its first, if that is whole turns of an angle or whole laps of an offset;
  /// otherwise zero.
  float spin = 0;
  /// A bit for each of the clip's eases that it uses; none if it uses one past the 32nd.
  std::uint32_t ease_bits = 0;
  /// Null unless it is short and SIMD is compiled in.
  const KeyTable* table = nullptr;
};

struct Track {
  [[nodiscard]] const Curve& curve(bool reduced) const { return reduced ? calm : full; }

  Curve full;
  /// As Reduce Motion has it.
  Curve calm;
  Time stagger;
  Channel channel = Channel::x;
  /// A later track of a clip has a higher address.
  const TrackDef* def = nullptr;
};

/// The tracks that have the same `part`.
struct TrackGroup {
  std::string_view pattern;
  /// Those on the channels that every part has. The next two members speak of these alone.
  std::span<const Track> tracks;
  /// The longest of theirs.
  Time stagger;
  /// How far from zero their keys can turn a part, in degrees. It is infinite for a spin.
  float widest_angle = 0;
  bool has_star = false;
  /// Those on the channels of a look, and which channels those are.
  std::span<const Track> look_tracks{};
  LookChannels look_channels = 0;
  /// So many of the last of those are on forms, in the order in which they leave zero.
  std::uint32_t forms = 0;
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

  /// The value of one of its curves, which must have a key, at a time that has been wrapped.
  [[nodiscard]] float value(const Curve& curve, Time time) const;

  /// The same, for a track whose keys are colours.
  [[nodiscard]] Color color(const Track& track, const Curve& curve, Time time) const;

  /// Those of a group's tracks on forms that may be other than zero at a time that has been
  /// wrapped. Art that is drawn frame by frame has hundreds, of which two are.
  [[nodiscard]] std::span<const Track> forms_awake(const TrackGroup& group, Time time) const;

  /// The group whose pattern is exactly `pattern`, or null.
  [[nodiscard]] const TrackGroup* group(std::string_view pattern) const;

  std::shared_ptr<const ClipDef> def;
  /// A tick or more.
  Time duration;
  bool loop;
  bool staggered = false;
  /// A bit for each channel on which it has a track.
  unsigned channels = 0;
  LookChannels look_channels = 0;
  /// Whether it loops and has a track that spins.
  bool spins = false;
  /// In order of pattern.
  std::vector<TrackGroup> groups;
  /// Which of `groups` have a star in their pattern.
  std::vector<std::uint32_t> starred;
  std::vector<Track> tracks;
  /// Those of the groups, and then `paint_tracks`.
  std::vector<Track> look_tracks;
  /// Beside those of the groups. For a track on a form: when it leaves zero, and when it and those
  /// before it in its group are all back.
  std::vector<Range> wakings;
  /// They belong to no part, and are in order of their paints' names.
  std::span<const Track> paint_tracks;
  /// The definition's eases, and then the one that Reduce Motion puts for those that reverse.
  std::vector<Ease> eases;
  /// What the tracks' `calm` curves point into.
  std::vector<KeyDef> calm_keys;
  /// A cue is crossed between its tick and the next, so one on the very end lies a tick earlier.
  std::vector<Time> cue_ticks;
  std::vector<Time> burst_ticks;
  /// Beside `burst_ticks`, null for the figure's; or empty if no cue names a burst of its own.
  std::vector<const BurstDef*> own_bursts;
  /// The longest life among those, in seconds.
  float own_burst_life = 0;
  KeyTables tables;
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
