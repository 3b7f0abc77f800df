#include "asset/import/lottie/read/read_animation.hpp"

#include <algorithm>
#include <cmath>

#include "asset/import/lottie/model/curves.hpp"
#include "asset/import/lottie/read/read_items.hpp"
#include "core/maths.hpp"
#include "core/text.hpp"

namespace anima::detail::art::lottie {
namespace {

constexpr double max_seconds = 86'400;
constexpr std::size_t max_markers = 1'000;
/// A parsed value takes up to 170 bytes.
constexpr std::size_t max_values = 5'000'000;
/// Of a marker's comment or an archive's manifest. A longer one is not taken for JSON.
constexpr std::size_t max_note_bytes = 1U << 20U;

std::string place_in(const SourceFile& file, std::size_t offset) {
  const auto at = static_cast<std::uint32_t>(std::min(offset, file.text().size()));
  return "line " + std::to_string(file.line_at(at)) + ", column " +
         std::to_string(file.column_at(at));
}

/// Counts them before any takes memory: each but the first follows a comma or an opening bracket.
void check_count_of_values(const SourceFile& file) {
  const std::string& text = file.text();
  std::size_t values = 1;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') in_string = !in_string;
    if (c == '\\') ++at;
    if (!in_string && (c == ',' || c == '[' || c == '{') && ++values > max_values)
      throw Refusal{"it is over the limit of 5,000,000 JSON values", place_in(file, at)};
  }
}

Json parse_note(std::string_view text) {
  return text.size() <= max_note_bytes ? Json::parse(text, nullptr, false) : Json();
}

Json parse_json(const SourceFile& file) {
  check_count_of_values(file);
  try {
    return Json::parse(file.text());
  } catch (const Json::parse_error& error) {
    throw Refusal{
        error.byte > file.text().size() ? "the file is cut short" : "this is not valid JSON",
        place_in(file, error.byte - 1)};
  } catch (const Json::out_of_range&) {
    throw Refusal{"it has a number that is too large to read"};
  }
}

bool is_older_than(std::string_view version, std::array<double, 3> other) {
  std::array<double, 3> own{};
  for (double& number : own) {
    const std::string_view digits = front(version, version.find('.'));
    number = parse_number(digits).value_or(99);
    version.remove_prefix(std::min(digits.size() + 1, version.size()));
  }
  return own < other;
}

/// The direction in which a point moves, or last moved, or first will.
Signal heading_of(const Signal2& position) {
  const std::array inputs{position.x, position.y};
  const std::vector<double> frames = frames_of(inputs);
  if (frames.empty()) return 0;
  return Signal::from(inputs,
                      [position, first = frames.front(), last = frames.back()](double frame) {
                        // Short enough to follow a bend, and long enough that rounding does not
                        // shake it.
                        constexpr double step = 0.1;
                        const double middle = std::min(std::max(frame, first + step), last - step);
                        const Vec2 way = position(middle + step) - position(middle - step);
                        return std::atan2(way.y, way.x) * degrees_a_radian;
                      });
}

/// Seen from the front and with no perspective, a turn about x or y is a change of scale.
void flatten_3d(const Fields& transform, Placing& placing) {
  const std::vector<Signal> orientation = transform.signals("or", 3);
  const Signal about_x = transform.signal("rx") + orientation[0];
  const Signal about_y = transform.signal("ry") + orientation[1];
  placing.rotation = placing.rotation + orientation[2];
  if (about_x.is(0) && about_y.is(0)) return;
  const auto cosine = [](const Signal& angle) {
    return Signal::from(
        {&angle, 1}, [angle](double frame) { return std::cos(angle(frame) / degrees_a_radian); });
  };
  placing.scale = {placing.scale.x * cosine(about_y), placing.scale.y * cosine(about_x)};
  if (!placing.rotation.is(0) || (!about_x.is(0) && !about_y.is(0)))
    transform.lose("turns about several axes");
}

/// Sliders and the like only feed expressions.
bool draws_nothing(const Json& effect) {
  const std::string name = text_of(member_of(effect, "mn"));
  const double type = number_of(member_of(effect, "ty"), 5);
  return number_of(member_of(effect, "en"), 1) == 0 || name.ends_with(" Control") ||
         name.starts_with("Pseudo/") || (name.empty() && type < 20);
}

/// False unless the effect is a Fill that can be kept. A precomp's layers keep another time, so a
/// colour that they are all given cannot move.
bool read_flood(const Fields& effect, Layer& layer) {
  const Json::array_t& values = elements_of(effect["ef"]);
  if (number_of(effect["ty"]) != 21 || values.size() < 7) return false;
  const std::vector<Signal> color = effect.of(values[2]).signals("v", 3);
  if (!effect.of(values[6]).signal("v", 1).is(1)) return false;
  if (layer.source && std::ranges::any_of(color, &Signal::moves)) return false;
  layer.flood = Rgb{color[0], color[1], color[2]};
  return true;
}

void read_masks(const Fields& fields, Layer& layer) {
  for (const Json& entry : fields.items("masksProperties")) {
    const Fields mask = fields.of(entry);
    const std::string mode = text_of(mask["mode"]);
    if (mode == "n") continue;
    if (mode == "d" || mode == "f") mask.lose("masks that darken or take a difference");
    if (!mask.signal("x").is(0)) mask.lose("the expansion of masks");
    if (!mask.signal("f").is(0)) mask.lose("the feathering of masks");
    layer.masks.push_back({text_of(mask["nm"]),
                           mode == "s"   ? Mask::Mode::subtract
                           : mode == "i" ? Mask::Mode::intersect
                                         : Mask::Mode::add,
                           mask.flag("inv"), mask.path("pt", "cl"), mask.percent("o")});
  }
}

void read_solid(const Fields& fields, Group& content) {
  const Vec2 size{static_cast<float>(number_of(fields["sw"])),
                  static_cast<float>(number_of(fields["sh"]))};
  const Result<Color> parsed = parse_color(text_of(fields["sc"]));
  const Color color = parsed ? *parsed : Color{};
  content.items.emplace_back(
      Curve{.at = [size](double) { return rectangle_contour(size, 0, false); },
            .centre = {size.x / 2, size.y / 2},
            .kind = Curve::Kind::rectangle,
            .size = {size.x, size.y}});
  content.items.emplace_back(Ink{Rgb{color.r, color.g, color.b}, color.a});
}

class LayerReader {
 public:
  LayerReader(const Json& file, double rate)
      : file_{member_of(file, "slots")},
        rate_(rate),
        color_scale_(is_older_than(text_of(member_of(file, "v")), {4, 1, 9}) ? 1.0 / 255 : 1) {}

  Layers read_layers(const Json& list) {
    const Json::array_t& entries = elements_of(list);
    at_place([] { return in_quotes("layers"); }, [&] { file_.items.spend(entries.size()); });
    std::map<double, int> by_index;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const Json& index = member_of(entries[i], "ind");
      if (index.is_number()) by_index.try_emplace(number_of(index), static_cast<int>(i));
    }
    const auto find = [&](const Json& index, int fallback) {
      const auto found = index.is_number() ? by_index.find(number_of(index)) : by_index.end();
      return found != by_index.end() ? found->second : fallback;
    };
    Layers layers(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) {
      Layer& layer = layers[i];
      const Fields fields(entries[i], file_, layer.lost);
      layer.content.name = text_of(fields["nm"]);
      layer.place = "layer " + (layer.content.name.empty() ? std::to_string(i + 1)
                                                           : in_quotes(layer.content.name));
      layer.parent = find(fields["parent"], -1);
      if (const double matte = number_of(fields["tt"]); matte != 0) {
        layer.matte = find(fields["tp"], static_cast<int>(i) - 1);
        layer.matte_inverted = matte == 2 || matte == 4;
        layer.matte_by_light = matte > 2;
      }
      at_place([&] { return layer.place; }, [&] { read_layer(fields, layer); });
    }
    return layers;
  }

 private:
  void read_layer(const Fields& fields, Layer& layer) {
    layer.drawn = !fields.flag("td") && !fields.flag("hd");
    layer.in = number_of(fields["ip"], -1e7);
    layer.out = number_of(fields["op"], 1e7);
    const Fields transform(fields["ks"], file_, layer.lost_in_placing);
    Placing& placing = layer.content.placing = read_placing(transform);
    flatten_3d(transform, placing);
    if (fields.flag("ao")) placing.rotation = placing.rotation + heading_of(placing.position);

    const double type = number_of(fields["ty"], -1);
    if (type == 3) return;
    if (type == 0) {
      layer.source = text_of(fields["refId"]);
      layer.size = {static_cast<float>(number_of(fields["w"])),
                    static_cast<float>(number_of(fields["h"]))};
      layer.start = number_of(fields["st"]);
      if (number_of(fields["sr"]) != 0) layer.stretch = number_of(fields["sr"]);
      if (fields["tm"].is_object()) layer.remap = fields.signal("tm") * rate_;
    } else if (type == 1) {
      read_solid(fields, layer.content);
    } else if (type == 4) {
      read_items(fields, "shapes", color_scale_, 1, layer.content);
    } else {
      return fields.lose(type == 2    ? "images"
                         : type == 5  ? "text layers"
                         : type == 6  ? "sounds"
                         : type == 13 ? "cameras"
                                      : "layers of other kinds");
    }
    layer.content.blend = read_blend(fields);
    read_masks(fields, layer);
    for (const Json& effect : elements_of(fields["ef"])) {
      if (!draws_nothing(effect) && !read_flood(fields.of(effect), layer)) fields.lose("effects");
    }
    if (!elements_of(fields["sy"]).empty()) fields.lose("layer styles");
  }

  FileReading file_;
  double rate_;
  double color_scale_;
};

/// A marker's comment may be its name, or JSON that holds one.
std::string marker_name(const std::string& comment) {
  const std::string name = text_of(member_of(parse_note(comment), "name"));
  return name.empty() ? comment : name;
}

}  // namespace

Animation read_animation(const SourceFile& file) {
  const Json json = parse_json(file);
  if (!member_of(json, "layers").is_array())
    throw Refusal{"this is JSON, but not a Lottie animation: it has no \"layers\""};
  const auto above = [&](std::string_view key, double least, const char* meaning) {
    const double number = number_of(member_of(json, key), least);
    if (number >= least + 1e-3) return number;
    throw Refusal{std::string(meaning) + " must be a number above " + short_number(least, 3),
                  in_quotes(key)};
  };
  Animation animation;
  animation.size = {static_cast<float>(above("w", 0, "the width")),
                    static_cast<float>(above("h", 0, "the height"))};
  animation.rate = above("fr", 0, "the frame rate");
  animation.in = number_of(member_of(json, "ip"));
  animation.out = above("op", animation.in, "the out point");
  if ((animation.out - animation.in) / animation.rate > max_seconds) {
    throw Refusal{"it is over the limit of 24 hours", "\"op\""};
  }
  LayerReader reader(json, animation.rate);
  animation.layers = reader.read_layers(member_of(json, "layers"));
  for (const Json& asset : elements_of(member_of(json, "assets"))) {
    if (!asset.contains("layers")) continue;
    animation.compositions.try_emplace(text_of(member_of(asset, "id")),
                                       reader.read_layers(member_of(asset, "layers")));
  }
  const Json::array_t& markers = elements_of(member_of(json, "markers"));
  if (markers.size() > max_markers)
    throw Refusal{"it is over the limit of 1,000 markers", "\"markers\""};
  for (const Json& marker : markers) {
    animation.markers.push_back({marker_name(text_of(member_of(marker, "cm"))),
                                 number_of(member_of(marker, "tm")),
                                 number_of(member_of(marker, "dr"))});
  }
  return animation;
}

std::string first_in_manifest(std::string_view manifest) {
  const Json json = parse_note(manifest);
  for (const Json* id : {&member_of(json, "activeAnimationId"),
                         &member_of(member_of(json, "initial"), "animation")}) {
    if (id->is_string()) return text_of(*id);
  }
  const Json::array_t& animations = elements_of(member_of(json, "animations"));
  return animations.empty() ? std::string() : text_of(member_of(animations.front(), "id"));
}

}  // namespace anima::detail::art::lottie
