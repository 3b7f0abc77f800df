#include "figure/pose/clip_blend.hpp"

#include "core/access.hpp"
#include "figure/look/look_mix.hpp"
#include "figure/pose/blend.hpp"

namespace anima::detail {

void ClipBlend::add(const ClipState& state, float weight, TurnOrigin origin) {
  entries_[count_++] = {figure().matcher(Access::data(state.clip)), state.time, state.mark, weight,
                        origin};
  if (state.clip) note_look_channels(Access::data(state.clip)->look_channels);
}

void ClipBlend::mix_looks(LookMix& mix) const {
  if constexpr (built_with_looks) {
    mix.begin_layer(false, {});
    for (const Entry& entry : std::span{entries_}.first(count_)) {
      mix.add({entry.tracks, entry.time, reduced_, count_ > 1}, entry.weight, entry.mark);
    }
    mix.end_layer();
  }
}

void ClipBlend::fill(const LocalPose& out) const {
  out.set_neutral();
  if (count_ == 1) sample(figure(), {entries_[0].tracks, entries_[0].time, reduced_}, out);
  if (count_ <= 1) return;

  Mix mix{figure(), out, out.next()};
  float widest = 0;
  for (const Entry& entry : std::span{entries_}.first(count_)) {
    mix.add({entry.tracks, entry.time, reduced_, true}, entry.weight);
    if (entry.tracks.clip() == nullptr) continue;
    widest += entry.tracks.binding() != nullptr ? entry.tracks.binding()->widest_angle : 360;
  }
  mix.replace_base();
  if (widest <= 180) return;
  for (std::size_t n = 0; n < out.nodes.size(); ++n) {
    out.row(Channel::rotation)[n] += turns_of(out.nodes[n].part);
  }
}

float ClipBlend::angle_of(const Entry& entry, int part, Time time) const {
  LoneNode lone{part, figure().skeleton->bones[part].lag};
  const LocalPose pose = lone.pose();
  pose.set_neutral();
  sample(figure(), {entry.tracks, time, reduced_, true}, pose);
  return *pose.row(Channel::rotation);
}

/// What the whole turns that make each clip's fade the shortest add to the blend. A player has no
/// memory for its parts, so they are chosen again each time from the same moments, when each clip
/// entered.
float ClipBlend::turns_of(int part) const {
  std::array<float, max_outgoing + 1> turns{};
  float sum = 0;
  for (int i = 1; i < count_; ++i) {
    const Entry& entry = entries_[i];
    if (entry.origin.clip < 0) continue;
    const Entry& origin = entries_[entry.origin.clip];
    turns[i] = turns[entry.origin.clip];
    if (entry.tracks.widest_angle(part) + origin.tracks.widest_angle(part) > 180) {
      const Time then = origin.mark + frames(entry.origin.after_mark, 1);
      turns[i] += turns_toward(angle_of(origin, part, then), angle_of(entry, part, entry.mark));
    }
    sum += turns[i] * entry.weight;
  }
  return sum;
}

}  // namespace anima::detail
