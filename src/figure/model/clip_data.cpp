#include "figure/model/clip_data.hpp"

#include <cmath>
#include <limits>
#include <utility>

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

Track bake_track(const TrackDef& track) {
  const float change = track.keys.back().value - track.keys.front().value;
  const float turns = std::round(change / 360) * 360;
  const bool spins = track.channel == Channel::rotation && std::abs(change - turns) < 0.01f;
  return {track.keys, seconds(track.stagger), track.channel, spins ? turns : 0,
          ease_bits_of(track.keys)};
}

void group_tracks(ClipData& clip) {
  const std::vector<TrackDef>& tracks = clip.def->tracks;
  const auto by_part = [&](std::uint32_t a, std::uint32_t b) {
    return tracks[a].part < tracks[b].part;
  };
  clip.tracks.reserve(tracks.size());  // The groups point into it.
  for (const std::uint32_t index : sorted_indices(tracks.size(), by_part)) {
    if (tracks[index].keys.empty()) continue;
    const std::string_view pattern = tracks[index].part;
    const Track& track = clip.tracks.emplace_back(bake_track(tracks[index]));
    if (clip.groups.empty() || clip.groups.back().pattern != pattern) {
      const bool has_star = pattern.find('*') != std::string_view::npos;
      clip.groups.push_back({pattern, {&track, std::size_t{0}}, {}, false, has_star});
    }
    TrackGroup& group = clip.groups.back();
    group.tracks = {group.tracks.data(), group.tracks.size() + 1};
    group.stagger = std::max(group.stagger, track.stagger);
    group.staggered = group.staggered || track.stagger != Time{};
  }
}

[[maybe_unused]] void tabulate(ClipData& clip) {
  const auto is_short = [](const Track& track) {
    return track.keys.size() > 1 && track.keys.size() <= KeyTable::most + 1;
  };
  // The tracks point into it.
  clip.tables.reserve(std::count_if(clip.tracks.begin(), clip.tracks.end(), is_short));
  for (Track& track : clip.tracks) {
    if (!is_short(track)) continue;
    KeyTable& table = clip.tables.emplace_back();
    std::fill_n(table.start_times, KeyTable::most, std::numeric_limits<float>::infinity());
    table.default_ease = true;
    for (std::size_t k = 0; k + 1 < track.keys.size(); ++k) {
      const KeyDef& from = track.keys[k];
      const KeyDef& to = track.keys[k + 1];
      table.start_times[k] = from.time;
      table.lengths[k] = to.time - from.time;
      table.starts[k] = from.value;
      table.rises[k] = to.value - from.value;
      table.eases[k] = static_cast<float>(to.ease);
      table.default_ease = table.default_ease && clip.eases[to.ease] == ease::in_out_quad;
    }
    track.table = &table;
  }
}

}  // namespace

ClipData::ClipData(std::shared_ptr<const ClipDef> from)
    : def(std::move(from)),
      duration(std::max(def->duration, Time::from_ticks(1))),
      loop(def->loop) {
  group_tracks(*this);
  for (const EaseDef& curve : def->eases) {
    eases.push_back(curve.ease);
    calm_eases.push_back(curve.ease.reverses() ? Ease{ease::in_out_quad} : curve.ease);
  }
#ifdef ANIMA_HAS_HIGHWAY
  tabulate(*this);
#endif
  for (const CueDef& cue : def->cues) {
    cue_ticks.push_back(std::clamp(cue.time, Time{}, duration - Time::from_ticks(1)));
    if (cue.burst) burst_ticks.push_back(cue_ticks.back());
  }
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
