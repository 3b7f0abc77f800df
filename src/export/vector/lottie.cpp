// The order of keys matters to rlottie, though not to the schema: it needs `v` first, `ddd` before
// `ks`, and `ty` before what the type explains. It also ignores skew, which is why a shape has two
// rotations, one on its layer and one on its group.

#include <algorithm>
#include <cmath>
#include <string>

#include "export/output/formats.hpp"
#include "export/output/json.hpp"
#include "export/vector/vector_shape.hpp"
#include "figure/model/figure_def.hpp"

namespace anima::exports {
namespace {

constexpr int shape_layer = 4;
constexpr double percent = 100;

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

Json pair(Vec2 p, int places) {
  return Json::array({number_json(p.x, places), number_json(p.y, places)});
}

Json fixed(Json value) { return {{"a", 0}, {"k", std::move(value)}}; }

Json property(const Channel& channel, double unit, int samples_per_frame) {
  const auto value_at = [&](std::size_t key) {
    Json value = Json::array();
    for (const std::vector<double>& row : channel.values) {
      value.push_back(number_json(row[key] * unit, channel.places - (unit == percent ? 2 : 0)));
    }
    return value;
  };
  if (channel.constant()) return fixed(channel.values.size() == 1 ? value_at(0)[0] : value_at(0));
  Json keys = Json::array();
  for (std::size_t key = 0; key < channel.samples.size(); ++key) {
    const double frame = static_cast<double>(channel.samples[key]) / samples_per_frame;
    Json& made = keys.emplace_back(Json{{"t", number_json(frame, 3)}, {"s", value_at(key)}});
    if (key + 1 == channel.samples.size()) break;
    made["o"] = {{"x", 0}, {"y", 0}};
    made["i"] = {{"x", 1}, {"y", 1}};
  }
  return {{"a", 1}, {"k", std::move(keys)}};
}

/// Lottie holds a vertex's two handles as offsets from it.
Json path(std::span<const Segment> contour, int places) {
  Json vertices = Json::array();
  Json in = Json::array();
  Json out = Json::array();
  Vec2 arrive = contour.back().arrive;
  for (const Segment& segment : contour) {
    vertices.push_back(pair(segment.start, places));
    in.push_back(pair(arrive - segment.start, places));
    out.push_back(pair(segment.leave - segment.start, places));
    arrive = segment.arrive;
  }
  return {{"ty", "sh"}, {"ks", fixed({{"c", true}, {"v", vertices}, {"i", in}, {"o", out}})}};
}

// Some players mix premultiplied colour. The two ways part only where colour and alpha both change,
// and more stops there bring them together.
Json gradient_stops(const Fill& fill) {
  const std::span<const Color> colors{fill.colors.data(), fill.count};
  const auto differs = [&](auto test) { return std::ranges::any_of(colors, test); };
  const Color first = colors.front();
  const bool shades = differs([&](Color c) { return Color{c.r, c.g, c.b, first.a} != first; });
  const std::size_t cuts = shades && differs([&](Color c) { return c.a != first.a; }) ? 6 : 1;
  const std::size_t last = (colors.size() - 1) * cuts;
  Json stops = Json::array();
  Json alphas = Json::array();
  for (std::size_t i = 0; i <= last; ++i) {
    const Color from = colors[i / cuts];
    const Color to = colors[std::min(i / cuts + 1, colors.size() - 1)];
    const float share = static_cast<float>(i % cuts) / static_cast<float>(cuts);
    const auto mixed = [&](float Color::* c) {
      return number_json(std::lerp(from.*c, to.*c, share), 4);
    };
    const Json offset = number_json(static_cast<double>(i) / static_cast<double>(last), 4);
    stops.insert(stops.end(), {offset, mixed(&Color::r), mixed(&Color::g), mixed(&Color::b)});
    alphas.insert(alphas.end(), {offset, mixed(&Color::a)});
  }
  if (differs([](Color c) { return c.a < 1; }))
    stops.insert(stops.end(), alphas.begin(), alphas.end());
  return {{"p", last + 1}, {"k", fixed(stops)}};
}

Json fill_of(const VectorShape& shape) {
  const int rule = shape.rule == FillRule::evenodd ? 2 : 1;
  if (shape.fill.count == 1) {
    const Color c = shape.fill.colors[0];
    return {{"ty", "fl"},
            {"c", fixed({number_json(c.r, 4), number_json(c.g, 4), number_json(c.b, 4), 1})},
            {"o", fixed(number_json(c.a * percent, 2))},
            {"r", rule}};
  }
  return {{"ty", "gf"},
          {"t", shape.fill.gradient == Gradient::radial ? 2 : 1},
          {"s", fixed(pair(shape.gradient_from, shape.places))},
          {"e", fixed(pair(shape.gradient_to, shape.places))},
          {"h", fixed(0)},
          {"a", fixed(0)},
          {"g", gradient_stops(shape.fill)},
          {"o", fixed(100)},
          {"r", rule}};
}

Json layer(const VectorShape& shape, std::size_t index, std::size_t frames, int samples_per_frame) {
  const auto moving = [&](const Channel& channel, double unit = 1) {
    return property(channel, unit, samples_per_frame);
  };
  Json group = Json::array();
  for (const auto& contour : shape.contours) group.push_back(path(contour, shape.places));
  group.push_back(fill_of(shape));
  group.push_back({{"ty", "tr"},
                   {"a", fixed({0, 0})},
                   {"p", fixed({0, 0})},
                   {"s", fixed({100, 100})},
                   {"r", moving(shape.inner_rotation)},
                   {"o", fixed(100)}});
  return {{"ddd", 0},
          {"ty", shape_layer},
          {"ind", index + 1},
          {"nm", shape.name},
          {"ip", 0},
          {"op", frames + 1},
          {"st", 0},
          {"sr", 1},
          {"ks",
           {{"a", fixed({0, 0})},
            {"p", moving(shape.position)},
            {"s", moving(shape.scale, percent)},
            {"r", moving(shape.rotation)},
            {"o", moving(shape.opacity, percent)}}},
          {"shapes", Json::array({{{"ty", "gr"}, {"it", std::move(group)}}})}};
}

VectorShape backdrop(const Shot& shot) {
  const Canvas& canvas = shot.camera.canvas;
  const Outline box = Outline::rectangle({{}, {float(canvas.width), float(canvas.height)}});
  const DrawItem item{.outline = &box, .fill = canvas.background};
  VectorShape shape = vector_shape({item, {Affine{}}, {1}}, shot);
  shape.name = "background";
  return shape;
}

Json heading(const Shot& shot, const Frames& frames) {
  const Scene& scene = shot.scene;
  Json markers = Json::array();
  for (const detail::CueDef& cue : scene.cues()) {
    const double frame =
        std::min(cue.time.seconds() * frames.rate, double(frames.times.size() - 1));
    markers.push_back({{"cm", cue.name}, {"tm", number_json(frame, 3)}, {"dr", 0}});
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
        i < tracks.size() ? vector_shape(tracks[tracks.size() - 1 - i], shot) : backdrop(shot);
    const Json made = layer(shape, i, frames.count, sampling->samples_per_step);
    if (!sink((i == 0 ? "\n" : ",\n") + json_text(made))) return write_failed();
    progress(share_after(i, count));
  }
  if (!sink("]}\n")) return write_failed();
  return {};
}

}  // namespace anima::exports
