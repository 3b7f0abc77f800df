#include "figure/model/clip_data.hpp"

#include <cmath>
#include <limits>
#include <utility>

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
    if (info_of(track.channel).is_motion) {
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

void group_tracks(ClipData& clip) {
  const std::vector<TrackDef>& tracks = clip.def->tracks;
  const auto by_part = [&](std::uint32_t a, std::uint32_t b) {
    return tracks[a].part < tracks[b].part;
  };
  std::size_t keys = 0;
  for (const TrackDef& track : tracks) keys += clip.loop ? 0 : track.keys.size();
  // The groups point into the tracks, and the tracks into the keys.
  clip.tracks.reserve(tracks.size());
  clip.calm_keys = std::vector<KeyDef>(keys);
  std::span<KeyDef> room = clip.calm_keys;
  for (const std::uint32_t index : sorted_indices(tracks.size(), by_part)) {
    if (tracks[index].keys.empty()) continue;
    const std::string_view pattern = tracks[index].part;
    const Track& track = clip.tracks.emplace_back(bake_track(tracks[index], clip, room));
    if (clip.groups.empty() || clip.groups.back().pattern != pattern) {
      const bool has_star = pattern.find('*') != std::string_view::npos;
      if (has_star) clip.starred.push_back(static_cast<std::uint32_t>(clip.groups.size()));
      clip.groups.push_back({pattern, {&track, std::size_t{0}}, {}, 0, has_star});
    }
    TrackGroup& group = clip.groups.back();
    group.tracks = {group.tracks.data(), group.tracks.size() + 1};
    group.stagger = std::max(group.stagger, track.stagger);
    group.widest_angle += widest_angle_of(track);
    clip.channels |= 1U << static_cast<unsigned>(track.channel);
    clip.staggered = clip.staggered || track.stagger != Time{};
    clip.spins = clip.spins || (clip.loop && track.full.spin != 0);
  }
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
