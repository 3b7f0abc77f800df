#pragma once

// The channels of a part that a track can move. This table is their only list: the loader, the
// pack, the pose, the checks and the studio all read it.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace anima::detail {

/// A pack stores these numbers, so a new channel goes at the end.
enum class Channel : std::uint8_t { x, y, rotation, squash, scale, opacity };

/// How a track's value meets the rest pose, and the values of other tracks.
enum class Combine : std::uint8_t { add, multiply };

struct ChannelInfo {
  std::string_view name;
  Combine combine;
  /// Whether Reduce Motion shrinks a one-shot's values on this channel.
  bool is_motion;
  /// The asset format that brought it.
  int format;
};

/// In the order of `Channel`.
inline constexpr std::array channel_table{
    ChannelInfo{"x", Combine::add, true, 1},
    ChannelInfo{"y", Combine::add, true, 1},
    ChannelInfo{"rotation", Combine::add, true, 1},
    ChannelInfo{"squash", Combine::add, true, 1},
    ChannelInfo{"scale", Combine::multiply, true, 1},
    ChannelInfo{"opacity", Combine::multiply, false, 1},
};

inline constexpr std::size_t channel_count = channel_table.size();

/// As a track's `channel` is written.
inline constexpr auto channel_names = [] {
  std::array<std::string_view, channel_count> names{};
  for (std::size_t i = 0; i < channel_count; ++i) names[i] = channel_table[i].name;
  return names;
}();

[[nodiscard]] constexpr const ChannelInfo& info_of(Channel channel) {
  return channel_table[static_cast<std::size_t>(channel)];
}

[[nodiscard]] constexpr bool multiplies(Channel channel) {
  return info_of(channel).combine == Combine::multiply;
}

/// The value of a channel that leaves the rest pose as it is.
[[nodiscard]] constexpr float neutral_of(Channel channel) { return multiplies(channel) ? 1 : 0; }

}  // namespace anima::detail
