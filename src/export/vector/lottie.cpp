// A Lottie file: its frames, its markers, and a layer (lottie_layer.hpp) for each track.
// rlottie needs `v` to be the first key.

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>

#include "export/output/formats.hpp"
#include "export/output/json.hpp"
#include "export/vector/lottie_layer.hpp"
#include "figure/model/figure_def.hpp"

namespace anima::exports {
namespace {

/// The frames of the file. It has `count`, and its last key lies at `times.size() - 1`.
struct Frames {
  double rate = 0;
  std::size_t count = 0;
  std::vector<Time> times;
};

// A player never shows the frame at the out point. For a loop that frame is the start again; a
// one-shot's final pose has to come one frame before it.
Frames frames_of(const Shot& shot, std::size_t loop_frames) {
  const Time length = shot.scene.length();
  if (shot.scene.loops()) {
    return {static_cast<double>(loop_frames) / length.seconds(), loop_frames,
            even_times(length, static_cast<int>(loop_frames))};
  }
  const double rate = shot.camera.fps;
  const int steps = std::max(static_cast<int>(length.seconds() * rate + 1e-3), 1);
  std::vector<Time> times = even_times(frames(steps, rate), steps);
  times.back() = length;
  return {rate, times.size(), times};
}

VectorShape backdrop(const Shot& shot) {
  const Canvas& canvas = shot.camera.canvas;
  const Vec2 size{static_cast<float>(canvas.width), static_cast<float>(canvas.height)};
  ItemTrack track;
  track.opacity.set(0, 1);
  track.matrix.set(0, {});
  track.fill.set(0, canvas.background);
  track.outline.set(0, std::make_shared<Outline>(Outline::rectangle({{}, size})));
  VectorShape shape = vector_shape(track, {}, shot);
  shape.name = "background";
  return shape;
}

/// lottie-web reads a marker's comment as JSON if it can, then as lines of `key:value`, and only
/// then as a name. A name that it could mistake for either is written as the JSON that it expects.
std::string marker_comment(const std::string& name) {
  // JavaScript also reads numbers that are too large for `accept`.
  const bool numeric = name.find_first_not_of("0123456789eE+-. ") == std::string::npos &&
                       name.find_first_of("0123456789") != std::string::npos;
  const bool mistaken = numeric || name.find(':') != std::string::npos || Json::accept(name);
  return mistaken ? json_text({{"name", name}}) : name;
}

Json heading(const Shot& shot, const Frames& frames) {
  const Scene& scene = shot.scene;
  Json markers = Json::array();
  for (const detail::CueDef& cue : scene.cues()) {
    const double frame =
        std::min(cue.time.seconds() * frames.rate, double(frames.times.size() - 1));
    markers.push_back({{"cm", marker_comment(cue.name)}, {"tm", number_json(frame, 3)}, {"dr", 0}});
  }
  return {{"v", "5.7.0"},
          {"fr", number_json(frames.rate, 6)},
          {"ip", 0},
          {"op", frames.count},
          {"w", shot.camera.canvas.width},
          {"h", shot.camera.canvas.height},
          {"nm", std::string(scene.figure.name()) + " " + std::string(scene.name())},
          {"ddd", 0},
          {"assets", Json::array()},
          {"markers", markers}};
}

}  // namespace

Result<void> write_lottie(const Shot& shot, const Sink& sink, const Progress& progress) {
  const Result<std::vector<Frame>> steps = timeline(shot.scene, shot.camera.fps);
  if (!steps) return steps.error();
  const Frames frames = frames_of(shot, steps->size());
  const Result<Sampling> sampling = sample_finely(shot, frames.times);
  if (!sampling) return sampling.error();

  // The layers are written one by one, front first, into the heading's object.
  std::string opening = json_text(heading(shot, frames));
  opening.back() = ',';
  if (!sink(opening + "\"layers\":[")) return write_failed();
  const std::vector<ItemTrack>& tracks = sampling->tracks;
  const std::size_t count = tracks.size() + (shot.camera.canvas.background.a > 0 ? 1 : 0);
  for (std::size_t i = 0; i < count; ++i) {
    const VectorShape shape =
        i < tracks.size() ? vector_shape(tracks[tracks.size() - 1 - i], sampling->times, shot)
                          : backdrop(shot);
    const Json made = lottie_layer(shape, i, frames.count, sampling->times.places_per_step);
    if (!sink((i == 0 ? "\n" : ",\n") + json_text(made))) return write_failed();
    progress(share_after(i, count));
  }
  if (!sink("]}\n")) return write_failed();
  return {};
}

}  // namespace anima::exports
