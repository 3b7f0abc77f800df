#pragma once

// The channels that a track can move. This table is their only list: the loader, the pack, the
// pose, the checks and the studio all read it.
//
// Every part has the first six, which are sampled in rows and in SIMD lanes. The rest are the
// channels of its look: few parts have them, so figure/look works them out a part at a time.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/features.hpp"

namespace anima::detail {

/// A pack stores these numbers, so a new channel goes at the end.
enum class Channel : std::uint8_t {
  x,
  y,
  rotation,
  squash,
  scale,
  opacity,

  scale_x,
  scale_y,
  skew,
  stroke_width,
  trim_start,
  trim_end,
  trim_offset,
  dash_offset,
  width,
  height,
  corner,
  depth,
  form,
  paint,

  fill,
  gradient_from_x,
  gradient_from_y,
  gradient_to_x,
  gradient_to_y,
  gradient_focus_x,
  gradient_focus_y,
  gradient_stop,
  gradient_offset,

  stroke,
  stroke_gradient_from_x,
  stroke_gradient_from_y,
  stroke_gradient_to_x,
  stroke_gradient_to_y,
  stroke_gradient_focus_x,
  stroke_gradient_focus_y,
  stroke_gradient_stop,
  stroke_gradient_offset,
};

/// How a track's value meets the rest pose, and the values of other tracks.
enum class Combine : std::uint8_t { add, multiply, replace };

struct ChannelInfo {
  /// One that ends in `.NAME` is written with a track's `target` there, and one that ends in `.N`
  /// with its `stop`.
  std::string_view name;
  Combine combine;
  /// Whether Reduce Motion shrinks a one-shot's values on this channel.
  bool is_motion;
  /// The asset format that brought it.
  int format;
  /// Whether its keys are colours.
  bool is_color = false;

  [[nodiscard]] constexpr bool has_target() const { return name.ends_with(".NAME"); }
  [[nodiscard]] constexpr bool has_stop() const { return name.ends_with(".N"); }
};

/// In the order of `Channel`.
inline constexpr std::array channel_table{
    ChannelInfo{"x", Combine::add, true, 1},
    ChannelInfo{"y", Combine::add, true, 1},
    ChannelInfo{"rotation", Combine::add, true, 1},
    ChannelInfo{"squash", Combine::add, true, 1},
    ChannelInfo{"scale", Combine::multiply, true, 1},
    ChannelInfo{"opacity", Combine::multiply, false, 1},

    ChannelInfo{"scale_x", Combine::multiply, true, 2},
    ChannelInfo{"scale_y", Combine::multiply, true, 2},
    ChannelInfo{"skew", Combine::add, true, 2},
    ChannelInfo{"stroke_width", Combine::multiply, true, 2},
    ChannelInfo{"trim_start", Combine::replace, false, 2},
    ChannelInfo{"trim_end", Combine::replace, false, 2},
    ChannelInfo{"trim_offset", Combine::add, false, 2},
    ChannelInfo{"dash_offset", Combine::add, false, 2},
    ChannelInfo{"width", Combine::replace, false, 2},
    ChannelInfo{"height", Combine::replace, false, 2},
    ChannelInfo{"corner", Combine::replace, false, 2},
    ChannelInfo{"depth", Combine::replace, false, 2},
    ChannelInfo{"form.NAME", Combine::add, false, 2},
    ChannelInfo{"paint.NAME", Combine::replace, false, 2, true},

    ChannelInfo{"fill", Combine::replace, false, 2, true},
    ChannelInfo{"gradient.from_x", Combine::replace, false, 2},
    ChannelInfo{"gradient.from_y", Combine::replace, false, 2},
    ChannelInfo{"gradient.to_x", Combine::replace, false, 2},
    ChannelInfo{"gradient.to_y", Combine::replace, false, 2},
    ChannelInfo{"gradient.focus_x", Combine::replace, false, 2},
    ChannelInfo{"gradient.focus_y", Combine::replace, false, 2},
    ChannelInfo{"gradient.stop.N", Combine::replace, false, 2, true},
    ChannelInfo{"gradient.offset.N", Combine::replace, false, 2},

    ChannelInfo{"stroke", Combine::replace, false, 2, true},
    ChannelInfo{"stroke_gradient.from_x", Combine::replace, false, 2},
    ChannelInfo{"stroke_gradient.from_y", Combine::replace, false, 2},
    ChannelInfo{"stroke_gradient.to_x", Combine::replace, false, 2},
    ChannelInfo{"stroke_gradient.to_y", Combine::replace, false, 2},
    ChannelInfo{"stroke_gradient.focus_x", Combine::replace, false, 2},
    ChannelInfo{"stroke_gradient.focus_y", Combine::replace, false, 2},
    ChannelInfo{"stroke_gradient.stop.N", Combine::replace, false, 2, true},
    ChannelInfo{"stroke_gradient.offset.N", Combine::replace, false, 2},
};

/// Of the channels that every part has, which are the rows of a `LocalPose`.
inline constexpr std::size_t channel_count = 6;

/// As a track's `channel` is written.
inline constexpr auto channel_names = [] {
  std::array<std::string_view, channel_table.size()> names{};
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = channel_table[i].name;
  return names;
}();

[[nodiscard]] constexpr const ChannelInfo& info_of(Channel channel) {
  return channel_table[static_cast<std::size_t>(channel)];
}

[[nodiscard]] constexpr bool is_look(Channel channel) {
  return static_cast<std::size_t>(channel) >= channel_count;
}

/// A bit for each channel that passes `test`. With these words, posing does not bring the table and
/// its names into a program.
template <class Test>
[[nodiscard]] consteval std::uint32_t channels_where(Test test) {
  std::uint32_t bits = 0;
  for (std::size_t i = 0; i < channel_table.size(); ++i) {
    if (test(channel_table[i])) bits |= std::uint32_t{1} << i;
  }
  return bits;
}

[[nodiscard]] constexpr bool is_among(Channel channel, std::uint32_t bits) {
  const auto number = static_cast<unsigned>(channel);
  return number < 32 && (bits >> number & 1U) != 0;
}

inline constexpr std::uint32_t multiplying_channels =
    channels_where([](const ChannelInfo& info) { return info.combine == Combine::multiply; });
inline constexpr std::uint32_t motion_channels =
    channels_where([](const ChannelInfo& info) { return info.is_motion; });

[[nodiscard]] constexpr bool multiplies(Channel channel) {
  return is_among(channel, multiplying_channels);
}

/// The value of a channel that leaves the rest pose as it is. One that replaces has none.
[[nodiscard]] constexpr float neutral_of(Channel channel) { return multiplies(channel) ? 1 : 0; }

/// A bit for each channel of a look.
using LookChannels = std::uint32_t;
static_assert(channel_table.size() - channel_count <= 32);

[[nodiscard]] constexpr LookChannels look_bit(Channel channel) {
  return LookChannels{1} << (static_cast<std::size_t>(channel) - channel_count);
}

/// From `first` to `last`, with both.
[[nodiscard]] constexpr LookChannels look_bits(Channel first, Channel last) {
  return 2 * look_bit(last) - look_bit(first);
}

/// Those that change a part's matrix.
inline constexpr LookChannels warp_channels = look_bits(Channel::scale_x, Channel::skew);

/// Those that need the feature `strokes`. The rest, but for those above, need `morphs`.
inline constexpr LookChannels stroke_channels =
    look_bits(Channel::stroke_width, Channel::dash_offset);

/// Those that this build can play.
inline constexpr LookChannels built_channels =
    (built_with_looks ? warp_channels : 0) | (built_with_strokes ? stroke_channels : 0) |
    (built_with_morphs ? ~(warp_channels | stroke_channels) : 0);

[[nodiscard]] constexpr bool is_built(Channel channel) {
  return !is_look(channel) || (look_bit(channel) & built_channels) != 0;
}

/// The feature whose lack would keep a channel from being built.
[[nodiscard]] constexpr const char* feature_of(Channel channel) {
  return (look_bit(channel) & stroke_channels) != 0 ? "strokes" : "morphs";
}

/// Those of a part's fill or of its stroke, for `Channel::fill` or `Channel::stroke`.
[[nodiscard]] constexpr LookChannels ink_channels(Channel which) {
  return which == Channel::fill ? look_bits(Channel::fill, Channel::gradient_offset)
                                : look_bits(Channel::stroke, Channel::stroke_gradient_offset);
}

/// The channel of a fill that does what this one does for a fill or for a stroke.
[[nodiscard]] constexpr Channel as_of_fill(Channel channel) {
  constexpr int apart = static_cast<int>(Channel::stroke) - static_cast<int>(Channel::fill);
  return channel < Channel::stroke ? channel
                                   : static_cast<Channel>(static_cast<int>(channel) - apart);
}

}  // namespace anima::detail
