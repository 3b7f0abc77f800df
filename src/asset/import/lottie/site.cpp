#include "asset/import/lottie/site.hpp"

#include <algorithm>
#include <cmath>

#include "asset/import/tree/keys.hpp"

namespace anima::detail::art::lottie {
namespace {

/// Of the largest that a number gets. Sampling any finer would follow the noise of floats.
constexpr double finest_share = 2e-5;
constexpr double unseen_angle = 0.05;
/// Of the largest that a scale gets.
constexpr double unseen_growth = 0.001;

/// The first value, unless that is so small that the rest pose would show little.
double rest_factor(const std::vector<Key>& keys) {
  const auto size = [](const Key& key) { return std::abs(key.value[0]); };
  const auto largest = std::ranges::max_element(keys, {}, size);
  return size(keys.front()) * 2 >= size(*largest) ? keys.front().value[0] : largest->value[0];
}

/// An ease may overshoot what a channel allows, and a key that is cut from it then would too.
void keep_in_range(std::string_view channel, std::vector<Key>& keys) {
  const bool is_share = channel == "trim_start" || channel == "trim_end" ||
                        channel.find(".offset.") != std::string_view::npos;
  if (!is_share && !channel.ends_with("width") && channel != "height" && channel != "corner")
    return;
  for (Key& key : keys)
    key.value[0] = std::max(is_share ? std::min(key.value[0], 1.0) : key.value[0], 0.0);
}

void animate_scale(const Site& site, const Signal2& scale) {
  const double tolerance = unseen_growth * std::max({scale.x.largest(), scale.y.largest(), 1e-3});
  const auto across =
      static_cast<float>(site.animate("scale_x", scale.x, Combine::multiply, tolerance));
  const auto down =
      static_cast<float>(site.animate("scale_y", scale.y, Combine::multiply, tolerance));
  site.part().transform.scale = {across, down};
  std::vector<Track>& tracks = site.part().tracks;
  if (tracks.size() < 2) return;
  Track& first = tracks.end()[-2];
  if (first.channel != "scale_x" || first.keys != tracks.back().keys) return;
  first.channel = "scale";
  tracks.pop_back();
}

}  // namespace

Site Site::joint(std::string name, bool named) const {
  Site inner = *this;
  inner.index = drawing->add({.name = std::move(name),
                              .named = named,
                              .order = drawing->parts.size(),
                              .parent = index,
                              .decimals = decimals_for(unseen)});
  return inner;
}

Site Site::placed(const Placing& placing, const std::string& name, bool named) const {
  Site site = joint(name, named);
  const double zoom = std::max({placing.scale.x.largest(), placing.scale.y.largest(), 0.01});
  const double within = std::clamp(unseen / zoom, 1e-5, 1e5);
  const auto turn = [&](const char* channel, const Signal& angle) {
    return static_cast<float>(site.animate(channel, angle, Combine::add, unseen_angle));
  };
  // The format has no axis for a skew and no track for a pivot, so each takes a joint of its own.
  const bool has_axis = !placing.skew.is(0) && !placing.skew_axis.is(0);
  const Vec2 pivot = has_axis || placing.anchor.moves() ? Vec2{} : placing.anchor(0);
  Transform keys{
      site.animate_position(placing.position) - pivot, pivot,
      turn("rotation", has_axis ? placing.rotation - placing.skew_axis : placing.rotation),
      turn("skew", placing.skew)};
  site.part().transform = keys;
  site.part().decimals = decimals_for(std::min(unseen, within));
  if (has_axis) {
    site = site.joint(name + " axis");
    site.part().transform.rotation = turn("rotation", placing.skew_axis);
  }
  animate_scale(site, placing.scale);
  site.unseen = within;
  if (has_axis || placing.anchor.moves()) {
    site = site.joint(name + " anchor");
    site.part().transform.position =
        site.animate_position({placing.anchor.x * -1, placing.anchor.y * -1});
  }
  return site;
}

void Site::add_track(Track track) const {
  timeline.charge_kept_keys(track.keys.size());
  part().tracks.push_back(std::move(track));
}

double Site::animate(std::string channel, const Signal& signal, Combine combine,
                     double tolerance) const {
  if (!signal.moves()) return signal(0);
  std::vector<Key> keys =
      timeline.keys({&signal, 1}, std::max(tolerance, finest_share * signal.largest()));
  keep_in_range(channel, keys);
  const auto is_as_first = [&](const Key& key) { return key.value == keys.front().value; };
  if (std::ranges::all_of(keys, is_as_first)) return keys.front().value[0];
  const double rest = combine != Combine::multiply ? keys.front().value[0]
                      : channel == "opacity"       ? 1
                                                   : rest_factor(keys);
  for (Key& key : keys) {
    if (combine == Combine::add) key.value[0] -= rest;
    if (combine == Combine::multiply) key.value[0] /= rest;
  }
  const int decimals =
      decimals_for(combine == Combine::multiply ? tolerance / std::abs(rest) : tolerance);
  add_track({std::move(channel), std::move(keys), decimals});
  return rest;
}

Color Site::animate(std::string channel, std::span<const Signal, 4> color) const {
  std::vector<Key> keys = timeline.keys(color, unseen_share);
  const Color rest = color_of(keys.front().value);
  if (keys.size() > 1) add_track({std::move(channel), std::move(keys)});
  return rest;
}

Vec2 Site::animate_position(const Signal2& position) const {
  return {static_cast<float>(animate("x", position.x, Combine::add, unseen)),
          static_cast<float>(animate("y", position.y, Combine::add, unseen))};
}

void Site::fade(const Signal& opacity) const {
  if (opacity.is(1)) return;
  const std::vector<Key> keys = timeline.keys({&opacity, 1}, unseen_share);
  const bool is_partial = std::ranges::any_of(keys, [&](const Key& key) {
    const bool glides = &key != &keys.front() && !key.ease.hold && key.value != (&key - 1)->value;
    return glides || (key.value[0] > 2 * unseen_share && key.value[0] < 1 - 2 * unseen_share);
  });
  if (use == Use::picture) {
    part().opacity *= animate("opacity", opacity, Combine::multiply, unseen_share);
    part().group = part().group || is_partial;
    return;
  }
  if (is_partial) omit("the soft shades of masks and mattes");
  const Signal shows = !is_partial ? opacity : Signal::from({&opacity, 1}, [opacity](double frame) {
    return opacity(frame) < 0.5 ? 0.0 : 1.0;
  });
  part().transform.scale *=
      static_cast<float>(animate("scale", shows, Combine::multiply, unseen_share));
}

void Site::blend(std::string_view mode) const {
  if (mode.empty() || use != Use::picture) return;
  part().blend = mode;
  part().group = true;
}

}  // namespace anima::detail::art::lottie
