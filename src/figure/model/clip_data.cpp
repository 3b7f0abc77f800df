#include "figure/model/clip_data.hpp"

#include <cmath>
#include <limits>
#include <utility>

#include "core/features.hpp"
#include "core/spans.hpp"
#include "figure/model/signature.hpp"
#include "figure/model/sorted_indices.hpp"

namespace anima::detail {
namespace {

std::uint32_t ease_bits_of(std::span<const KeyDef> keys) {
  std::uint32_t bits = 0;
  for (const KeyDef& key : keys.subspan(1)) {
    if (key.ease >= 32) return 0;
    bits |= std::uint32_t{1} << key.ease;
  }
  return bits;
}

float nearest_turns(float degrees) { return std::round(degrees / 360) * 360; }

/// `degrees` if it is a whole number of turns, and otherwise zero.
float whole_turns(float degrees) {
  const float turns = nearest_turns(degrees);
  return std::abs(degrees - turns) < 0.01f ? turns : 0;
}

/// How far a loop's offset goes round in a lap. A clip does not know the period of a part's dashes,
/// so it is taken to have no seam.
float whole_laps(const TrackDef& track) {
  const float rise = track.keys.back().value - track.keys.front().value;
  if (track.channel == Channel::trim_offset) return whole_turns(rise * 360) / 360;
  return track.channel == Channel::dash_offset ? rise : 0;
}

/// Writes a one-shot's keys at the front of `room`, as Reduce Motion has them. A share of a
/// whole turn would leave the part askew, so a track that makes whole turns loses them.
Curve calm_curve(const TrackDef& track, bool spins, const ClipData& clip, std::span<KeyDef>& room) {
  const bool drops_turns =
      track.channel == Channel::rotation && (spins || whole_turns(track.keys.front().value) != 0 ||
                                             whole_turns(track.keys.back().value) != 0);
  const float neutral = neutral_of(track.channel);
  const std::span<KeyDef> keys = room.first(track.keys.size());
  room = room.subspan(keys.size());
  std::copy(track.keys.begin(), track.keys.end(), keys.begin());
  for (KeyDef& key : keys) {
    if (drops_turns) key.value -= nearest_turns(key.value);
    if (is_among(track.channel, motion_channels)) {
      key.value = neutral + (key.value - neutral) * reduced_share;
    }
    if (key.ease < clip.eases.size() && clip.eases[key.ease].reverses()) {
      key.ease = static_cast<std::uint32_t>(clip.eases.size() - 1);
    }
  }
  return {keys, 0, ease_bits_of(keys)};
}

Track bake_track(const TrackDef& def, const ClipData& clip, std::span<KeyDef>& room) {
  Track track{{def.keys, 0, ease_bits_of(def.keys)}, {}, seconds(def.stagger), def.channel};
  if (def.channel == Channel::rotation) {
    track.full.spin = whole_turns(def.keys.back().value - def.keys.front().value);
  }
  if constexpr (built_with_looks) track.def = &def;
  if (built_with_strokes && clip.loop) track.full.spin += whole_laps(def);
  if (def.essential || clip.def->essential) {
    track.calm = track.full;
  } else if (!clip.loop) {
    track.calm = calm_curve(def, track.full.spin != 0, clip, room);
  }
  return track;
}

float widest_angle_of(const Track& track) {
  if (track.channel != Channel::rotation) return 0;
  if (track.full.spin != 0) return std::numeric_limits<float>::infinity();
  float widest = 0;
  for (const KeyDef& key : track.full.keys) widest = std::max(widest, std::abs(key.value));
  return widest;
}

/// Makes `tracks` end with `track`, which follows them in memory.
void extend(std::span<const Track>& tracks, const Track& track) {
  tracks = {&track - tracks.size(), tracks.size() + 1};
}

void add_paint_tracks(ClipData& clip, std::span<KeyDef>& room) {
  const std::vector<TrackDef>& tracks = clip.def->tracks;
  const auto by_paint = [&](std::uint32_t a, std::uint32_t b) {
    return tracks[a].target < tracks[b].target;
  };
  for (const std::uint32_t index : sorted_indices(tracks.size(), by_paint)) {
    if (tracks[index].channel != Channel::paint || tracks[index].keys.empty()) continue;
    extend(clip.paint_tracks, clip.look_tracks.emplace_back(bake_track(tracks[index], clip, room)));
    clip.look_channels |= look_bit(Channel::paint);
  }
}

/// When a track on a form may be other than zero. Any other track is always awake.
Range waking_of(const TrackDef& track) {
  constexpr float ever = std::numeric_limits<float>::infinity();
  const std::span<const KeyDef> keys = track.keys;
  if (track.channel != Channel::form || track.stagger != 0 || keys.empty()) return {-ever, ever};
  return {keys.front().value == 0 ? keys.front().time : -ever,
          keys.back().value == 0 ? keys.back().time : ever};
}

void add_look_track(const TrackDef& def, TrackGroup& group, ClipData& clip,
                    std::span<KeyDef>& room) {
  Range awake = waking_of(def);
  if (def.channel == Channel::form && group.forms++ > 0) {
    awake.high = std::max(awake.high, clip.wakings.back().high);
  }
  clip.wakings.push_back(awake);
  extend(group.look_tracks, clip.look_tracks.emplace_back(bake_track(def, clip, room)));
  group.look_channels |= look_bit(def.channel);
  clip.look_channels |= look_bit(def.channel);
}

void group_tracks(ClipData& clip) {
  const std::vector<TrackDef>& tracks = clip.def->tracks;
  const auto by_part = [&](std::uint32_t a, std::uint32_t b) {
    if (!built_with_morphs || tracks[a].part != tracks[b].part) {
      return tracks[a].part < tracks[b].part;
    }
    const auto place = [](const TrackDef& track) {
      return std::pair{track.channel == Channel::form, waking_of(track).low};
    };
    return place(tracks[a]) < place(tracks[b]);
  };
  std::size_t keys = 0;
  std::size_t looks = 0;
  for (const TrackDef& track : tracks) {
    keys += clip.loop ? 0 : track.keys.size();
    looks += built_with_looks && is_look(track.channel) ? 1 : 0;
  }
  // The groups point into the tracks, and the tracks into the keys.
  clip.tracks.reserve(tracks.size() - looks);
  if (built_with_looks) clip.look_tracks.reserve(looks);
  clip.calm_keys = std::vector<KeyDef>(keys);
  std::span<KeyDef> room = clip.calm_keys;
  for (const std::uint32_t index : sorted_indices(tracks.size(), by_part)) {
    const TrackDef& def = tracks[index];
    if (def.keys.empty() || !is_built(def.channel) || def.channel == Channel::paint) continue;
    const std::string_view pattern = def.part;
    if (clip.groups.empty() || clip.groups.back().pattern != pattern) {
      const bool has_star = pattern.find('*') != std::string_view::npos;
      if (has_star) clip.starred.push_back(static_cast<std::uint32_t>(clip.groups.size()));
      clip.groups.push_back({pattern, {}, {}, 0, has_star});
    }
    TrackGroup& group = clip.groups.back();
    if (built_with_looks && is_look(def.channel)) {
      add_look_track(def, group, clip, room);
      continue;
    }
    const Track& track = clip.tracks.emplace_back(bake_track(def, clip, room));
    extend(group.tracks, track);
    group.stagger = std::max(group.stagger, track.stagger);
    group.widest_angle += widest_angle_of(track);
    clip.channels |= 1U << static_cast<unsigned>(track.channel);
    clip.staggered = clip.staggered || track.stagger != Time{};
    clip.spins = clip.spins || (clip.loop && track.full.spin != 0);
  }
  if (built_with_morphs && looks > 0) add_paint_tracks(clip, room);
}

[[maybe_unused]] void list_own_bursts(ClipData& clip) {
  std::size_t index = 0;
  for (const CueDef& cue : clip.def->cues) {
    if (!cue.burst) continue;
    if (const BurstDef* own = cue.signature ? cue.signature->burst.get() : nullptr) {
      clip.own_bursts.resize(clip.burst_ticks.size());
      clip.own_bursts[index] = own;
      clip.own_burst_life = std::max(clip.own_burst_life, own->life.high);
    }
    ++index;
  }
}

}  // namespace

ClipData::ClipData(std::shared_ptr<const ClipDef> from)
    : def(std::move(from)),
      duration(std::max(def->duration, Time::from_ticks(1))),
      loop(def->loop) {
  eases = std::vector<Ease>(def->eases.size() + 1, ease::in_out_quad);
  for (std::size_t i = 0; i < def->eases.size(); ++i) eases[i] = def->eases[i].ease;
  group_tracks(*this);
  tabulate_keys(*this);
  for (const CueDef& cue : def->cues) {
    cue_ticks.push_back(std::clamp(cue.time, Time{}, duration - Time::from_ticks(1)));
    if (cue.burst) burst_ticks.push_back(cue_ticks.back());
  }
  if constexpr (built_with_live_sound) list_own_bursts(*this);
}

float ClipData::value(const Curve& curve, Time time) const {
  const std::span<const KeyDef> keys = curve.keys;
  const float t = key_time(static_cast<double>(time.ticks()));
  if (t <= keys.front().time) return keys.front().value;
  if (t >= keys.back().time) return keys.back().value;
  const KeyDef* from = keys.data();
  for (std::size_t count = keys.size() - 1; count > 1; count -= count / 2) {
    from += from[count / 2].time <= t ? count / 2 : 0;
  }
  const KeyDef& to = from[1];
  const float eased = eases[to.ease]((t - from->time) / (to.time - from->time));
  return from->value + (to.value - from->value) * eased;
}

Color ClipData::color(const Track& track, const Curve& curve, Time time) const {
  const auto of = [&](const KeyDef& key) {
    return track.def->colors[static_cast<std::size_t>(key.value)];
  };
  const float t = key_time(static_cast<double>(time.ticks()));
  const auto next = spans::upper_bound(curve.keys, t, {}, &KeyDef::time);
  if (next == curve.keys.begin()) return of(*next);
  const KeyDef& last = *(next - 1);
  if (next == curve.keys.end()) return of(last);
  const float eased = eases[next->ease]((t - last.time) / (next->time - last.time));
  const auto mix = [&](float Color::* member) {
    return std::clamp(of(last).*member + (of(*next).*member - of(last).*member) * eased, 0.f, 1.f);
  };
  return {mix(&Color::r), mix(&Color::g), mix(&Color::b), mix(&Color::a)};
}

std::span<const Track> ClipData::forms_awake(const TrackGroup& group, Time time) const {
  const std::span<const Track> forms = group.look_tracks.last(group.forms);
  const std::span<const Range> times{wakings.data() + (forms.data() - look_tracks.data()),
                                     forms.size()};
  const float t = key_time(static_cast<double>(time.ticks()));
  const auto first = spans::lower_bound(times, t, {}, &Range::high) - times.begin();
  const auto end = spans::upper_bound(times, t, {}, &Range::low) - times.begin();
  return {forms.begin() + std::min(first, end), forms.begin() + end};
}

const TrackGroup* ClipData::group(std::string_view pattern) const {
  const auto found =
      std::partition_point(groups.begin(), groups.end(),
                           [&](const TrackGroup& known) { return known.pattern < pattern; });
  return found != groups.end() && found->pattern == pattern ? &*found : nullptr;
}

std::int64_t count_before(const ClipData& clip, std::span<const Time> ticks, Time time) {
  if (ticks.empty()) return 0;
  const auto per_lap = static_cast<std::int64_t>(ticks.size());
  const std::int64_t lap = clip.lap(time);
  const std::int64_t within =
      std::lower_bound(ticks.begin(), ticks.end(), clip.wrap(time)) - ticks.begin();
  if (lap == 0) return within;
  const std::int64_t most = (std::int64_t{1} << 59) / per_lap;
  return std::clamp(lap, -most, most) * per_lap + within;
}

Occurrence occurrence(const ClipData& clip, std::size_t per_lap, std::int64_t number) {
  const auto count = static_cast<std::int64_t>(per_lap);
  const std::int64_t lap = (number < 0 ? number - count + 1 : number) / count;
  return {static_cast<std::size_t>(number - lap * count),
          Time::from_ticks(lap * clip.duration.ticks())};
}

}  // namespace anima::detail
