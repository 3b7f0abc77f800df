#include "figure/look/look_mix.hpp"

#include <algorithm>

#include "core/spans.hpp"

namespace anima::detail {

bool LookMix::numbers(int part, Time delay, LookChannels wanted, LookNumbers& values) {
  return run(part, delay, wanted, values.values);
}

bool LookMix::ink(int part, Channel which, InkNumbers& values) {
  const std::size_t count = InkNumbers::first_stop + InkNumbers::a_stop * values.stops;
  return run(part, source_.figure().skeleton->bones[part].lag, ink_channels(which),
             std::span{values.values}.first(count));
}

PaintShift LookMix::paint(std::string_view name) {
  std::array<float, 5> values{0, 0, 0, 0, 1};
  paint_ = name;
  run(-1, {}, look_bit(Channel::paint), values);
  return {{values[0], values[1], values[2], values[3]}, values[4]};
}

bool LookMix::forms(int part, const ShapeDef& shape, std::size_t first, std::span<float> weights) {
  spans::fill(weights, 0.f);
  shape_ = &shape;
  first_form_ = first;
  next_form_ = shape.forms.size();
  return run(part, source_.figure().skeleton->bones[part].lag, look_bit(Channel::form), weights);
}

bool LookMix::run(int part, Time delay, LookChannels wanted, std::span<float> values) {
  if ((source_.look_channels() & wanted) == 0) return false;
  part_ = part;
  delay_ = delay;
  wanted_ = wanted;
  values_ = values;
  moved_ = false;
  source_.mix_looks(*this);
  return moved_;
}

void LookMix::begin_layer(bool adds, std::span<const std::uint8_t> mask) {
  adds_ = adds;
  covered_ = part_ < 0 || mask.empty() || mask[part_] != 0;
  changed_ = false;
}

void LookMix::add(const ClipSample& clip, float weight, Time since) {
  if (!(weight > 0) || !wants(clip.tracks.clip())) return;
  given_any_ = false;
  if (part_ < 0) {
    const auto name_of = [](const Track& track) { return std::string_view{track.def->target}; };
    for (const Track& track :
         spans::equal_range(clip.tracks.clip()->paint_tracks, paint_, {}, name_of)) {
      read(clip, track, {}, since);
    }
  }
  std::size_t cursor = 0;
  for (Match match; part_ >= 0 && clip.tracks.next(part_, cursor, match);) {
    if ((match.group->look_channels & wanted_) == 0) continue;
    const TrackGroup& group = *match.group;
    std::span<const Track> tracks = group.look_tracks.first(group.look_tracks.size() - group.forms);
    if (wanted_ == look_bit(Channel::form)) {
      // A weight of zero changes nothing unless a lower layer has moved a form.
      const ClipData& data = *clip.tracks.clip();
      tracks = moved_ ? group.look_tracks.last(group.forms)
                      : data.forms_awake(group, data.wrap(clip.time - delay_));
    }
    for (const Track& track : tracks) {
      if ((look_bit(track.channel) & wanted_) == 0) continue;
      read(clip, track, delay_ + staggers_.of(group, track, part_), since);
    }
  }
  if (!given_any_) return;

  if (!changed_) std::fill_n(change_.begin(), values_.size(), 0.f);
  changed_ = true;
  for (std::size_t slot = 0; slot < values_.size(); ++slot) {
    if (givers_[slot] == nullptr) continue;
    const Combine combine = info_of(givers_[slot]->channel).combine;
    const float given = given_[slot];
    float& below = values_[slot];
    const float wanted = !adds_ || combine == Combine::replace ? given
                         : combine == Combine::add             ? below + given
                                                               : below * given;
    // A clip that has the whole layer gives its values to the last bit.
    if (weight == 1) below = wanted;
    change_[slot] += (wanted - below) * weight;
  }
}

void LookMix::end_layer() {
  if (!changed_) return;
  for (std::size_t slot = 0; slot < values_.size(); ++slot) values_[slot] += change_[slot];
  moved_ = true;
}

void LookMix::read(const ClipSample& clip, const Track& track, Time late, Time since) {
  const Curve& curve = track.curve(clip.reduced);
  if (curve.keys.empty()) return;
  const ClipData& data = *clip.tracks.clip();
  const Time time = clip.time - late;
  if (info_of(track.channel).is_color) {
    return give_color(track, data.color(track, curve, data.wrap(time)));
  }
  float value = data.value(curve, data.wrap(time));
  if (clip.unwinds && curve.spin != 0) {
    value += curve.spin * static_cast<float>(data.lap(time) - data.lap(since));
  }
  if (track.channel <= Channel::depth) return give(track, LookNumbers::place(track.channel), value);
  if (track.channel == Channel::form) return give_form(track, value);
  const Channel channel = as_of_fill(track.channel);
  const std::size_t slot =
      channel == Channel::gradient_offset
          ? InkNumbers::first_stop + InkNumbers::a_stop * track.def->stop
          : LookNumbers::place(channel) - LookNumbers::place(Channel::gradient_from_x);
  give(track, slot, value);
}

void LookMix::give_form(const Track& track, float value) {
  const int found = shape_->find_form(track.def->target);
  if (found < static_cast<int>(first_form_)) return;
  const auto form = static_cast<std::size_t>(found);
  if (form >= first_form_ + values_.size()) next_form_ = std::min(next_form_, form);
  give(track, form - first_form_, value);
}

void LookMix::give_color(const Track& track, Color color) {
  const auto give_at = [&](std::size_t slot) {
    for (const float value : {color.r, color.g, color.b, color.a}) give(track, slot++, value);
  };
  if (track.channel == Channel::paint) {
    give_at(0);
    return give(track, 4, 0);
  }
  constexpr std::size_t first = InkNumbers::first_stop + 1;
  if (as_of_fill(track.channel) == Channel::gradient_stop) {
    const bool is_gradient = values_.size() > first + InkNumbers::a_stop;
    if (is_gradient) give_at(first + InkNumbers::a_stop * track.def->stop);
    return;
  }
  for (std::size_t slot = first; slot < values_.size(); slot += InkNumbers::a_stop) give_at(slot);
}

void LookMix::give(const Track& track, std::size_t slot, float value) {
  if (slot >= values_.size()) return;
  if (!given_any_) std::fill_n(givers_.begin(), values_.size(), nullptr);
  given_any_ = true;
  const Combine combine = info_of(track.channel).combine;
  if (givers_[slot] != nullptr && combine != Combine::replace) {
    given_[slot] = combine == Combine::add ? given_[slot] + value : given_[slot] * value;
  } else if (givers_[slot] == nullptr || givers_[slot] < track.def) {
    given_[slot] = value;
    givers_[slot] = track.def;
  }
}

}  // namespace anima::detail
