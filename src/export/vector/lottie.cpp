// A Lottie file: its frames, its markers, and a layer (lottie_layer.hpp) for each track. The
// layers of a group or a mask are an asset, and a mask is a matte.
// rlottie needs `v` to be the first key.

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <utility>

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

/// A rectangle as large as the picture.
VectorShape backdrop(const Shot& shot, Color color) {
  const Canvas& canvas = shot.camera.canvas;
  const Vec2 size{static_cast<float>(canvas.width), static_cast<float>(canvas.height)};
  ItemTrack track;
  track.opacity.set(0, 1);
  track.matrix.set(0, {});
  track.fill.set(0, color);
  track.outline.set(0, std::make_shared<Contours>(Contours::of(Outline::rectangle({{}, size}))));
  VectorShape shape = vector_shape(track, {}, shot);
  shape.name = color.a > 0 ? "background" : "bounds";
  return shape;
}

/// The same picture as a group, in which the stroke is a mask over a square of its gradient.
ItemTrack as_matte(ItemTrack stroke) {
  float overhang = 0;
  for (const StrokeSample& each : stroke.stroke.stored()) {
    overhang = std::max(overhang, each.width * each.miter_limit / 2);
  }
  const Vec2 corner = Vec2{1, 1} * (stroke.radius() + overhang);
  ItemTrack square{.role = stroke.role, .index = stroke.index, .matrix = stroke.matrix};
  square.opacity.set(0, 1);
  square.fill.set(0, {});
  square.outline.set(
      0, std::make_shared<Contours>(Contours::of(Outline::rectangle({-corner, corner}))));
  square.gradient = std::exchange(stroke.gradient, {});

  ItemTrack masked{.role = stroke.role, .index = stroke.index, .opacity = square.opacity};
  ItemTrack blended = masked;
  blended.blend = std::exchange(stroke.blend, BlendMode::normal);
  masked.layers.push_back(std::move(square));
  masked.mask = std::make_shared<std::vector<ItemTrack>>(1, std::move(stroke));
  if (blended.blend == BlendMode::normal) return masked;
  blended.layers.push_back(std::move(masked));
  return blended;
}

/// lottie-web cuts a stroke whose gradient is translucent to about the bounds of its middle line.
void turn_fading_strokes_into_mattes(std::vector<ItemTrack>& tracks) {
  const auto fades = [](const GradientSample& gradient) {
    return std::ranges::any_of(gradient.stops,
                               [](const GradientStop& stop) { return is_translucent(stop.color); });
  };
  for (ItemTrack& track : tracks) {
    turn_fading_strokes_into_mattes(track.layers);
    if (!track.stroke.empty() && std::ranges::any_of(track.gradient.stored(), fades)) {
      track = as_matte(std::move(track));
    }
  }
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

Json markers_of(const Scene& scene, const Frames& frames) {
  Json markers = Json::array();
  for (const detail::CueDef& cue : scene.cues()) {
    const double frame =
        std::min(cue.time.seconds() * frames.rate, double(frames.times.size() - 1));
    markers.push_back({{"cm", marker_comment(cue.name)}, {"tm", number_json(frame, 3)}, {"dr", 0}});
  }
  return markers;
}

Json heading(const Shot& shot, const Frames& frames) {
  const Scene& scene = shot.scene;
  return {{"v", "5.7.0"},
          {"fr", number_json(frames.rate, 6)},
          {"ip", 0},
          {"op", frames.count},
          {"w", shot.camera.canvas.width},
          {"h", shot.camera.canvas.height},
          {"nm", std::string(scene.figure.name()) + " " + std::string(scene.name())},
          {"ddd", 0}};
}

/// Writes tracks as layers, one at a time. Each of its functions is false if the sink failed.
class LayerWriter {
 public:
  LayerWriter(const Shot& shot, const Sampling& sampling, std::size_t frames, const Sink& sink,
              const Progress& progress)
      : shot_(shot),
        times_(sampling.times),
        file_{frames, times_.places_per_step, shot.camera.canvas.width, shot.camera.canvas.height},
        sink_(sink),
        progress_(progress) {
    for_each_track(sampling.tracks, [&](const ItemTrack& /*track*/) { ++count_; });
  }

  /// One for each group and mask among `tracks`, and within those.
  bool write_assets(std::span<const ItemTrack> tracks) {
    return std::ranges::all_of(tracks, [&](const ItemTrack& track) {
      if (!track.mask) return !track.is_group() || write_asset(track.layers);
      // lottie-web cuts what has a matte to about the bounds of its paths, without their strokes.
      return write_asset(track.layers, no_ground) && write_asset(*track.mask);
    });
  }

  /// Front first, after their assets, and then any backdrop.
  bool write_layers(std::span<const ItemTrack> tracks, std::optional<Color> ground) {
    std::size_t index = 0;
    const auto write = [&](const Json& layer) {
      return sink_((index++ == 0 ? "\n" : ",\n") + json_text(layer));
    };
    for (const ItemTrack& track : std::views::reverse(tracks)) {
      if (track.mask && !write(matte_of(track, index))) return false;
      if (!write(layer_of(track, index))) return false;
      progress_(share_after(written_++, count_));
    }
    return !ground || write(lottie_layer(backdrop(shot_, *ground), index, file_));
  }

 private:
  bool write_asset(const std::vector<ItemTrack>& layers, std::optional<Color> ground = {}) {
    if (ids_.contains(&layers)) return true;
    if (!write_assets(layers)) return false;
    const std::string id = std::to_string(ids_.size());
    ids_[&layers] = id;
    return sink_((id == "0" ? "\n" : ",\n") + (R"({"id":")" + id) + R"(","layers":[)") &&
           write_layers(layers, ground) && sink_("]}");
  }

  [[nodiscard]] Json layer_of(const ItemTrack& track, std::size_t index) const {
    if (!track.is_group()) return lottie_layer(vector_shape(track, times_, shot_), index, file_);
    Json layer = lottie_precomposition(ids_.at(&track.layers), name_of(track, shot_.scene.figure),
                                       opacity_of(track, times_), track.blend, index, file_);
    if (track.mask) {
      layer["tt"] = track.inverted ? 2 : 1;
      layer["tp"] = index;
    }
    return layer;
  }

  /// It must be the layer just in front of the one that it cuts.
  [[nodiscard]] Json matte_of(const ItemTrack& group, std::size_t index) const {
    Json layer = lottie_precomposition(ids_.at(group.mask.get()), "mask", opacity_of(group, times_),
                                       BlendMode::normal, index, file_);
    layer["td"] = 1;
    return layer;
  }

  const Shot& shot_;
  const SampleTimes& times_;
  LottieFile file_;
  const Sink& sink_;
  const Progress& progress_;
  std::map<const void*, std::string> ids_;
  std::size_t count_ = 0;
  std::size_t written_ = 0;
};

}  // namespace

Result<void> write_lottie(const Shot& shot, const Sink& sink, const Progress& progress) {
  const Result<std::vector<Frame>> steps = timeline(shot.scene, shot.camera.fps);
  if (!steps) return steps.error();
  const Frames frames = frames_of(shot, steps->size());
  Result<Sampling> sampling = sample_finely(shot, frames.times, TrimSupport::one_contour);
  if (!sampling) return sampling.error();
  turn_fading_strokes_into_mattes(sampling->tracks);

  // The rest is written piece by piece into the heading's object.
  std::string opening = json_text(heading(shot, frames));
  opening.back() = ',';
  const std::string markers = json_text(markers_of(shot.scene, frames));
  const Color ground = shot.camera.canvas.background;
  LayerWriter writer{shot, *sampling, frames.count, sink, progress};
  const bool written =
      sink(opening + R"("assets":[)") && writer.write_assets(sampling->tracks) &&
      sink(R"(],"markers":)" + markers + R"(,"layers":[)") &&
      writer.write_layers(sampling->tracks, ground.a > 0 ? std::optional{ground} : std::nullopt) &&
      sink("]}\n");
  if (!written) return write_failed();
  return {};
}

}  // namespace anima::exports
