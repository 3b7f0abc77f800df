#include "asset/read/read_channel.hpp"

#include <algorithm>
#include <charconv>

#include "asset/diagnostics/limits.hpp"
#include "core/text.hpp"
#include "figure/look/look_def.hpp"

namespace anima::detail {
namespace {

/// Its name up to the NAME or the N, with the dot.
std::string_view stem_of(const ChannelInfo& info) {
  return info.name.substr(0, info.name.rfind('.') + 1);
}

bool read_stop(const Field& field, std::string_view digits, TrackDef& track) {
  const auto [rest, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), track.stop);
  const bool is_whole = error == std::errc{} && rest == digits.data() + digits.size();
  if (is_whole && track.stop < max_ink_stops) return true;
  field.fault("must end in the number of a stop, from 0 to " + std::to_string(max_ink_stops - 1));
  return false;
}

bool read_target(const Field& field, std::string_view name, TrackDef& track) {
  if (name.empty() || name.size() > max_name_bytes || std::ranges::any_of(name, is_control)) {
    field.fault("must have a name after its dot, of up to " + spell_count(max_name_bytes) +
                " bytes");
    return false;
  }
  track.target = name;
  return true;
}

}  // namespace

bool read_channel(const Field& field, TrackDef& track) {
  const std::string word = field.is(Node::Kind::text) ? fold_word(*field.text()) : "";
  for (std::size_t i = 0; i < channel_table.size(); ++i) {
    const ChannelInfo& info = channel_table[i];
    if (!(info.has_target() || info.has_stop()) || !word.starts_with(stem_of(info))) continue;
    const std::string_view rest = std::string_view{word}.substr(stem_of(info).size());
    if (!(info.has_stop() ? read_stop : read_target)(field, rest, track)) return false;
    track.channel = static_cast<Channel>(i);
    return true;
  }
  const std::optional<std::size_t> which = field.word();
  track.channel = static_cast<Channel>(which.value_or(0));
  return which.has_value();
}

Allowed values_of(Channel channel) {
  switch (channel) {
    case Channel::trim_start:
    case Channel::trim_end:
    case Channel::gradient_offset:
    case Channel::stroke_gradient_offset:
      return share;
    case Channel::stroke_width:
    case Channel::width:
    case Channel::height:
    case Channel::corner:
      return not_negative;
    default:
      return any_number;
  }
}

std::string spell_channel(const TrackDef& track) {
  const ChannelInfo& info = info_of(track.channel);
  if (!info.has_target() && !info.has_stop()) return std::string(info.name);
  return std::string(stem_of(info)) + (info.has_stop() ? std::to_string(track.stop) : track.target);
}

}  // namespace anima::detail
