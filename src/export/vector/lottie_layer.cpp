// The order of keys matters to rlottie, though not to the schema: it needs `ddd` before `ks`, and
// `ty` before what the type explains. It also ignores skew, which is why a shape has two rotations,
// one on its layer and one on its group.

#include "export/vector/lottie_layer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

namespace anima::exports {
namespace {

constexpr int precomposition_layer = 0;
constexpr int shape_layer = 4;
constexpr double percent = 100;

Json pair(Vec2 p, int decimals) {
  return Json::array({number_json(p.x, decimals), number_json(p.y, decimals)});
}

Json fixed(Json value) { return {{"a", 0}, {"k", std::move(value)}}; }

/// Lottie holds a vertex's two handles as offsets from it.
Json bezier(std::span<const Segment> contour, bool closed, int decimals) {
  Json vertices = Json::array();
  Json in = Json::array();
  Json out = Json::array();
  Vec2 arrive = closed ? contour.back().arrive : contour.front().start;
  for (const Segment& segment : contour) {
    vertices.push_back(pair(segment.start, decimals));
    in.push_back(pair(arrive - segment.start, decimals));
    out.push_back(pair(segment.leave - segment.start, decimals));
    arrive = segment.arrive;
  }
  return {{"c", closed}, {"v", vertices}, {"i", in}, {"o", out}};
}

/// How a gradient's stops are written, which must be the same at every key.
struct StopLayout {
  explicit StopLayout(const VectorShape& shape) {
    for (std::size_t key = 0; key < shape.colors.keys.size(); ++key) {
      const Color first = color_at(shape.colors, 0, key);
      bool shades = false;
      bool fades = false;
      for (std::size_t stop = 0; stop < shape.stop_count; ++stop) {
        const Color c = color_at(shape.colors, 4 * stop, key);
        shades = shades || Color{c.r, c.g, c.b, first.a} != first;
        fades = fades || std::abs(c.a - first.a) > 1e-4F;
        translucent = translucent || is_translucent(c);
      }
      if (shades && fades) cuts = 6;
    }
    last = (shape.stop_count - 1) * cuts;
  }

  /// Some players mix premultiplied colour. The two ways part only where colour and alpha both
  /// change, and cutting each stretch into more stops brings them together.
  std::size_t cuts = 1;
  /// The number of the last stop that is written.
  std::size_t last = 0;
  bool translucent = false;
};

Json stops_at(const VectorShape& shape, const StopLayout& layout, std::size_t key) {
  const auto [cuts, last, translucent] = layout;
  Json stops = Json::array();
  Json alphas = Json::array();
  for (std::size_t i = 0; i <= last; ++i) {
    const Color from = color_at(shape.colors, 4 * (i / cuts), key);
    const std::size_t next = std::min(i / cuts + 1, last / cuts);
    const Color to = color_at(shape.colors, 4 * next, key);
    const float share = static_cast<float>(i % cuts) / static_cast<float>(cuts);
    const auto mixed = [&](float Color::* c) {
      return number_json(std::lerp(from.*c, to.*c, share), 4);
    };
    const Json offset = number_json(
        std::lerp(shape.stop_offset(i / cuts, key), shape.stop_offset(next, key), double{share}),
        4);
    stops.insert(stops.end(), {offset, mixed(&Color::r), mixed(&Color::g), mixed(&Color::b)});
    alphas.insert(alphas.end(), {offset, mixed(&Color::a)});
  }
  if (translucent) stops.insert(stops.end(), alphas.begin(), alphas.end());
  return stops;
}

/// rlottie leaves out a dash that has no length, so a dot takes a little of its gap.
Channel dashes_with_length(const VectorStroke& stroke) {
  constexpr double least_pixels = 0.1;
  Channel dashes = stroke.dash;
  if (stroke.style.cap == LineCap::butt) return dashes;
  for (std::size_t i = 0; i < dashes.values.size(); i += 2) {
    for (std::size_t key = 0; key < dashes.keys.size(); ++key) {
      double& dash = dashes.values[i][key];
      double& gap = dashes.values[i + 1][key];
      const double taken = std::clamp(least_pixels - dash, 0.0, gap);
      dash += taken;
      gap -= taken;
    }
  }
  return dashes;
}

/// Writes channels as Lottie's properties.
class Properties {
 public:
  explicit Properties(int places_per_frame) : places_per_frame_(places_per_frame) {}

  /// `value_at(key)` is an array. A property that stands still is the lone member of it, if so.
  [[nodiscard]] Json keyed(const Channel& channel,
                           const std::function<Json(std::size_t)>& value_at) const {
    if (channel.constant()) {
      Json value = value_at(0);
      return fixed(std::move(value.size() == 1 ? value[0] : value));
    }
    const int decimals = channel.needs_exact_times() ? 6 : 3;
    Json keys = Json::array();
    for (std::size_t key = 0; key < channel.keys.size(); ++key) {
      const Json frame = number_json(channel.keys[key].place / places_per_frame_, decimals);
      Json& made = keys.emplace_back(Json{{"t", frame}, {"s", value_at(key)}});
      if (channel.keys[key].held) {
        made["h"] = 1;
      } else if (key + 1 < channel.keys.size()) {
        made["o"] = {{"x", 0}, {"y", 0}};
        made["i"] = {{"x", 1}, {"y", 1}};
      }
    }
    return {{"a", 1}, {"k", std::move(keys)}};
  }

  [[nodiscard]] Json numbers(const Channel& channel, double unit = 1) const {
    return keyed(channel, [&](std::size_t key) {
      Json value = Json::array();
      for (const Row& row : channel.values) {
        value.push_back(number_json(row[key] * unit, channel.decimals - (unit == percent ? 2 : 0)));
      }
      return value;
    });
  }

  [[nodiscard]] Json path(const VectorShape& shape, std::size_t contour) const {
    const auto value_at = [&](std::size_t key) {
      return Json::array(
          {bezier(shape.contour(contour, key), shape.is_closed(contour), shape.points.decimals)});
    };
    return {{"ty", "sh"}, {"ks", keyed(shape.points, value_at)}};
  }

  [[nodiscard]] Json fill(const VectorShape& shape) const {
    Json made = paint(shape, "fl", "gf");
    made["r"] = shape.rule == FillRule::evenodd ? 2 : 1;
    return made;
  }

  [[nodiscard]] Json trim(const VectorStroke& stroke) const {
    return {{"ty", "tm"},
            {"s", numbers(stroke.trim_start, percent)},
            {"e", numbers(stroke.trim_end, percent)},
            {"o", numbers(stroke.trim_offset, 360)},
            {"m", 1}};
  }

  [[nodiscard]] Json stroke(const VectorShape& shape, const VectorStroke& stroke) const {
    Json made = paint(shape, "st", "gs");
    made["w"] = numbers(stroke.width);
    // Lottie numbers caps and joins in the same order, from 1.
    made["lc"] = static_cast<int>(stroke.style.cap) + 1;
    made["lj"] = static_cast<int>(stroke.style.join) + 1;
    made["ml"] = number_json(stroke.style.miter_limit, 4);
    // lottie-web fails on two dashes of one name, and rlottie needs the offset to come last.
    const Channel dashes = dashes_with_length(stroke);
    for (std::size_t i = 0; i < dashes.values.size(); ++i) {
      made["d"].push_back({{"n", i % 2 == 0 ? "d" : "g"},
                           {"nm", (i % 2 == 0 ? "dash" : "gap") + std::to_string(i / 2 + 1)},
                           {"v", numbers(dashes.rows(i, 1))}});
    }
    if (made.contains("d")) {
      made["d"].push_back({{"n", "o"}, {"nm", "offset"}, {"v", numbers(stroke.dash_offset)}});
    }
    return made;
  }

 private:
  /// What a fill and a stroke share. Its type is `solid` or `gradient`.
  [[nodiscard]] Json paint(const VectorShape& shape, const char* solid,
                           const char* gradient) const {
    if (shape.stop_count == 1) {
      Channel opaque = shape.colors.rows(0, 3);
      opaque.values.emplace_back(opaque.keys.size(), 1);
      return {
          {"ty", solid}, {"c", numbers(opaque)}, {"o", numbers(shape.colors.rows(3, 1), percent)}};
    }
    const StopLayout layout{shape};
    const auto value_at = [&](std::size_t key) { return stops_at(shape, layout, key); };
    const bool focused = !shape.focus.keys.empty();
    return {{"ty", gradient},
            {"t", shape.gradient == Gradient::radial ? 2 : 1},
            {"s", numbers(shape.gradient_from)},
            {"e", numbers(shape.gradient_to)},
            {"h", focused ? numbers(shape.focus_distance, percent) : fixed(0)},
            {"a", focused ? numbers(shape.focus_angle) : fixed(0)},
            {"g", {{"p", layout.last + 1}, {"k", keyed(shape.colors, value_at)}}},
            {"o", fixed(100)}};
  }

  int places_per_frame_;
};

Json layer_heading(int type, const std::string& name, BlendMode blend, std::size_t index,
                   const LottieFile& file) {
  Json layer{{"ddd", 0},   {"ty", type}, {"ind", index + 1},
             {"nm", name}, {"ip", 0},    {"op", file.frames + 1},
             {"st", 0},    {"sr", 1}};
  constexpr std::array blend_numbers{0, 16, 1, 2};
  if (blend != BlendMode::normal) layer["bm"] = blend_numbers.at(static_cast<std::size_t>(blend));
  // lottie-web has no such blend, but a page can give it to the elements of a class.
  if (blend == BlendMode::add) layer["cl"] = "anima-add";
  return layer;
}

}  // namespace

Json lottie_layer(const VectorShape& shape, std::size_t index, const LottieFile& file) {
  const Properties write{file.places_per_frame};
  Json group = Json::array();
  for (std::size_t i = 0; i < shape.contour_ends.size(); ++i) group.push_back(write.path(shape, i));
  if (shape.stroke && !shape.stroke->trim_start.keys.empty()) {
    group.push_back(write.trim(*shape.stroke));
  }
  group.push_back(shape.stroke ? write.stroke(shape, *shape.stroke) : write.fill(shape));
  group.push_back({{"ty", "tr"},
                   {"a", fixed({0, 0})},
                   {"p", fixed({0, 0})},
                   {"s", fixed({100, 100})},
                   {"r", write.numbers(shape.inner_rotation)},
                   {"o", fixed(100)}});
  Json layer = layer_heading(shape_layer, shape.name, shape.blend, index, file);
  layer["ks"] = {{"a", fixed({0, 0})},
                 {"p", write.numbers(shape.position)},
                 {"s", write.numbers(shape.scale, percent)},
                 {"r", write.numbers(shape.rotation)},
                 {"o", write.numbers(shape.opacity, percent)}};
  layer["shapes"][0]["ty"] = "gr";
  layer["shapes"][0]["it"] = std::move(group);
  return layer;
}

Json lottie_precomposition(const std::string& id, const std::string& name, const Channel& opacity,
                           BlendMode blend, std::size_t index, const LottieFile& file) {
  Json layer = layer_heading(precomposition_layer, name, blend, index, file);
  layer["refId"] = id;
  layer["w"] = file.width;
  layer["h"] = file.height;
  layer["ks"] = {{"a", fixed({0, 0})},
                 {"p", fixed({0, 0})},
                 {"s", fixed({100, 100})},
                 {"r", fixed(0)},
                 {"o", Properties{file.places_per_frame}.numbers(opacity, percent)}};
  return layer;
}

}  // namespace anima::exports
