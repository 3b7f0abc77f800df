#include "asset/import/write/write_clips.hpp"

#include <algorithm>
#include <cmath>

#include "asset/diagnostics/limits.hpp"
#include "asset/import/tree/keys.hpp"
#include "asset/import/tree/names.hpp"
#include "asset/import/write/toml_text.hpp"

namespace anima::detail::art {
namespace {

constexpr int time_decimals = 4;
constexpr double ticks_a_second = 1e4;

/// Rounds down, so that what happens on a frame has happened by that frame's exact time.
double on_tick(double seconds) {
  return std::floor(std::max(seconds, 0.0) * ticks_a_second + 1e-4) / ticks_a_second;
}

std::string ease_name(const Easing& ease) {
  if (ease.hold) return "hold";
  if (ease == Easing{}) return "linear";
  std::string name = "cubic-bezier(";
  for (const float handle : ease.handles) name += short_number(handle, 3) + ", ";
  return name.replace(name.size() - 2, 2, 1, ')');
}

std::string value_of(const Key& key, int decimals) {
  if (key.value.size() == 1) return short_number(key.value[0], decimals);
  return toml_string(color_of(key.value));
}

std::string write_keys(const std::vector<Key>& keys, double start, int decimals) {
  std::vector<std::string> rows;
  double last_time = -1;
  for (const Key& key : keys) {
    const double time = on_tick(key.time - start);
    // Of keys that the loader's floats cannot tell apart, the last counts.
    if (static_cast<float>(time) <= static_cast<float>(last_time)) rows.pop_back();
    last_time = time;
    std::string row = '[' + short_number(time, time_decimals) + ", " + value_of(key, decimals);
    if (!rows.empty()) row += ", " + toml_string(ease_name(key.ease));
    rows.push_back(row + ']');
  }
  return toml_array(rows);
}

void write_clip(const Drawing& drawing, const Marker& stretch, bool is_whole, std::string& text) {
  // The end is rounded up, so that it is never before a key.
  const double duration = std::max(std::ceil(stretch.duration * 1e6 - 1e-3) / 1e6, 1e-3);
  text += "\n[[clip]]\nname = " + toml_string(stretch.name) + "\nduration = ";
  text += short_number(duration, 6) + (is_whole ? "\nloop = true\n" : "\n");
  const double end = stretch.time + stretch.duration;
  for (const Marker& marker : drawing.markers) {
    if (marker.time < stretch.time || (marker.time >= end && !is_whole)) continue;
    text += "\n[[clip.cue]]\ntime = ";
    text += short_number(on_tick(marker.time - stretch.time), time_decimals);
    text += "\nname = " + toml_string(marker.name) + '\n';
  }
  for (const Part& part : drawing.parts) {
    for (const Track& track : part.tracks) {
      text += "\n[[clip.track]]\npart = " + toml_string(part.name);
      text += "\nchannel = " + toml_string(track.channel) + "\nkeys = ";
      text += write_keys(keys_between(track.keys, stretch.time, end), stretch.time, track.decimals);
      text += '\n';
    }
  }
}

}  // namespace

WrittenClips write_clips(const Drawing& drawing, const std::string& figure) {
  WrittenClips clips;
  if (drawing.duration <= 0) return clips;
  clips.names.push_back(toml_string(figure));
  write_clip(drawing, {figure, 0, drawing.duration}, true, clips.toml);
  NamePool pool;
  for (const Marker& marker : drawing.markers) {
    if (marker.duration <= 0 || clips.toml.size() > max_file_bytes) continue;
    const std::string name = pool.take(figure + '_' + marker.name);
    clips.names.push_back(toml_string(name));
    write_clip(drawing, {name, marker.time, marker.duration}, false, clips.toml);
  }
  return clips;
}

}  // namespace anima::detail::art
