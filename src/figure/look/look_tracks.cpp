#include "figure/look/look_tracks.hpp"

#include <algorithm>

#include "figure/look/look_def.hpp"

namespace anima::detail {
namespace {

/// `channel` is `fill` or one of `gradient`'s, whichever ink it is asked of.
bool ink_has(const InkDef& ink, Channel channel, std::size_t stop) {
  switch (channel) {
    case Channel::fill:
      return !ink.stops.empty();
    case Channel::gradient_stop:
      return ink.stops.size() > 1 && stop < ink.stops.size();
    case Channel::gradient_offset:
      return ink.placed && stop < ink.stops.size();
    case Channel::gradient_focus_x:
    case Channel::gradient_focus_y:
      return ink.focus.has_value();
    default:
      return ink.placed;
  }
}

}  // namespace

bool has_channel(const FigureDef& figure, int part, const TrackDef& track) {
  const Channel channel = track.channel;
  if (channel <= Channel::skew || channel == Channel::depth) return true;
  const PartDef& own = figure.parts[part];
  if (own.outline < 0) return false;
  const LookDef* look = look_of(figure, part);
  if (look == nullptr) {
    return channel == Channel::fill ||
           (channel == Channel::gradient_stop && own.fill.count > 1 && track.stop < own.fill.count);
  }
  if (channel >= Channel::stroke) return ink_has(look->stroke, as_of_fill(channel), track.stop);
  if (channel >= Channel::fill) return ink_has(look->fill, channel, track.stop);
  if (channel == Channel::form) {
    return look->shape >= 0 && figure.looks->shapes[look->shape].find_form(track.target) >= 0;
  }
  if (channel >= Channel::width) return channel <= Channel::corner && look->box.has_value();
  return look->is_stroked() && (channel != Channel::dash_offset || !look->dash.empty());
}

int Staggers::rank(const TrackGroup& group, const Track& track, int part) {
  const FigureDef& def = *figure_->def;
  if (!group.has_star) {
    // The copies of a part all have the same channels.
    const PartDef& own = def.parts[part];
    return group.pattern == own.name ? 0 : std::max(own.copy, 0);
  }
  const auto moves = [&](int other) {
    return has_channel(def, other, *track.def) &&
                   selects(group.pattern, figure_->skeleton->bones[other])
               ? 1
               : 0;
  };
  Count& count = counts_[reinterpret_cast<std::uintptr_t>(&track) / sizeof track % counts_.size()];
  if (count.track != &track || part < count.part / 2) count = {&track, 0, 0};
  while (count.part < part) count.rank += moves(count.part++);
  while (count.part > part) count.rank -= moves(--count.part);
  return count.rank;
}

Time length_of_looks(const FigureData& figure, const ClipData& clip, const Binding* binding) {
  if (clip.loop) return clip.duration;
  const Matcher matcher{*figure.skeleton, clip, binding};
  Staggers staggers{figure};
  Time latest;
  for (int part = 0; part < static_cast<int>(figure.rests.size()); ++part) {
    const Bone& bone = figure.skeleton->bones[part];
    std::size_t cursor = 0;
    for (Match match; matcher.next(part, cursor, match);) {
      for (const Track& track : match.group->look_tracks) {
        // Only a matrix reaches the part's descendants, which read it later still.
        const Time lag = track.channel <= Channel::skew ? bone.longest_lag : bone.lag;
        if (lag <= latest && track.stagger == Time{}) continue;
        if (!has_channel(*figure.def, part, *track.def)) continue;
        latest = std::max(latest, lag + staggers.of(*match.group, track, part));
      }
    }
  }
  return clip.duration + latest;
}

}  // namespace anima::detail
