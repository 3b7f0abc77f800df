#include "asset/import/write/write_toml.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "asset/import/tree/names.hpp"
#include "asset/import/write/toml_text.hpp"
#include "asset/import/write/write_clips.hpp"
#include "core/color_names.hpp"

namespace anima::detail::art {
namespace {

/// The paint that stands for SVG's `currentColor`.
constexpr std::string_view current_color_paint = "color";
constexpr int angle_decimals = 3;
constexpr int share_decimals = 4;

template <class Visit>
void for_each_paint(const Drawing& drawing, const Visit& visit) {
  for (const Part& part : drawing.parts) {
    if (part.fill) visit(*part.fill);
    if (part.stroke) visit(part.stroke->paint);
  }
}

std::string_view nearest_color_name(Color color) {
  return std::ranges::min(named_colors(), {},
                          [&](const NamedColor& named) {
                            const Color other = Color::hex(named.rgb);
                            return std::hypot(other.r - color.r, other.g - color.g,
                                              other.b - color.b);
                          })
      .name;
}

/// From a colour as it is written to the name of its paint.
using Palette = std::map<std::string, std::string>;

Palette shared_colors(const Drawing& drawing) {
  std::map<std::string, int> uses;
  Palette palette;
  NamePool pool;
  for_each_paint(drawing, [&](const Paint& paint) {
    const Color* color = std::get_if<Color>(&paint);
    if (color == nullptr || ++uses[toml_string(*color)] != 2) return;
    palette[toml_string(*color)] = pool.take(std::string(nearest_color_name(*color)));
  });
  return palette;
}

std::string numbers(std::initializer_list<double> values, int decimals) {
  std::vector<std::string> items;
  for (const double value : values) items.push_back(short_number(value, decimals));
  return toml_array(items);
}

/// Enough for five digits of a small factor too.
int scale_decimals(double scale) { return std::max(4, decimals_for(std::abs(scale) * 5e-4)); }

class PartWriter {
 public:
  PartWriter(const Drawing& drawing, Palette palette, std::string& text)
      : drawing_(drawing), palette_(std::move(palette)), text_(text) {
    if (!drawing.paths_have_view) return;
    const Vec2 size = drawing.page.size();
    path_decimals_ = decimals_on(drawing.page) + 1;
    view_ = numbers({drawing.page.min.x, drawing.page.min.y, size.x, size.y}, path_decimals_);
  }

  void write(std::string_view header) {
    for (const Part& part : drawing_.parts) {
      text_ += header;
      write_part(part);
    }
  }

 private:
  void put(std::string_view key, std::string_view value) {
    text_.append(key).append(" = ").append(value) += '\n';
  }

  void put_unless(std::string_view key, const std::string& value, std::string_view fallback) {
    if (value != fallback) put(key, value);
  }

  void put_number(std::string_view key, double value, int decimals, std::string_view fallback) {
    put_unless(key, short_number(value, decimals), fallback);
  }

  void write_part(const Part& part) {
    decimals_ = part.decimals;
    put("name", toml_string(part.name));
    if (part.parent > 0) put("parent", toml_string(drawing_[part.parent].name));
    write_transform(part.transform);
    put_number("opacity", std::clamp(part.opacity, 0.0, 1.0), 3, "1");
    if (part.hidden) put("hidden", "true");
    if (part.group) put("group", "true");
    if (!part.blend.empty()) put("blend", toml_string(part.blend));
    if (part.mask >= 0) put("mask", toml_string(drawing_[part.mask].name));
    if (part.mask_invert) put("mask_invert", "true");
    if (part.is_joint()) return;
    std::visit([&](const auto& shape) { write_shape(shape); }, part.shape);
    if (part.fill) {
      write_paint("fill", "gradient", *part.fill);
    } else {
      put("fill", "\"none\"");
    }
    if (!part.stroke) return;
    const bool in_view = !view_.empty() && std::holds_alternative<PathShape>(part.shape);
    write_stroke(*part.stroke, in_view ? path_decimals_ : decimals_ + 1);
  }

  void write_transform(const Transform& keys) {
    put_number("x", keys.position.x, decimals_, "0");
    put_number("y", keys.position.y, decimals_, "0");
    put_unless("pivot", point(keys.pivot), "[0, 0]");
    put_number("rotation", keys.rotation, angle_decimals, "0");
    put_number("skew", keys.skew, angle_decimals, "0");
    const std::string across = short_number(keys.scale.x, scale_decimals(keys.scale.x));
    const std::string down = short_number(keys.scale.y, scale_decimals(keys.scale.y));
    if (across == down) return put_unless("scale", across, "1");
    put_unless("scale_x", across, "1");
    put_unless("scale_y", down, "1");
  }

  void write_shape(std::monostate /*joint*/) {}

  void write_shape(const PathShape& path) {
    put("shape", "\"path\"");
    put("d", toml_string(path.data));
    for (std::size_t i = 0; i < path.forms.size(); ++i) {
      put("forms.key" + std::to_string(i + 1), toml_string(path.forms[i]));
    }
    if (!view_.empty()) put("view", view_);
    if (path.even_odd) put("fill_rule", "\"evenodd\"");
  }

  void write_shape(const OrbShape& orb) {
    put("shape", "\"orb\"");
    put("radius", short_number(orb.radius, decimals_));
  }

  void write_shape(const BoxShape& box) {
    put("shape", "\"box\"");
    put("width", short_number(box.width, decimals_));
    put("height", short_number(box.height, decimals_));
    put("corner", short_number(box.corner, decimals_));
  }

  void write_shape(const TextShape& text) {
    put("shape", "\"text\"");
    put("text", toml_string(text.text));
    put("size", short_number(text.size, decimals_ + 1));
    put_unless("align", toml_string(text.align), "\"center\"");
    put_number("spacing", text.spacing, share_decimals, "0");
    if (text.bold) put("font", "\"tuffy_bold\"");
  }

  void write_paint(std::string_view color_key, std::string_view ramp_key, const Paint& paint) {
    if (const PlacedRamp* ramp = std::get_if<PlacedRamp>(&paint))
      return write_ramp(ramp_key, *ramp);
    const Color* color = std::get_if<Color>(&paint);
    if (color == nullptr) return put(color_key, toml_string(current_color_paint));
    const std::string hex = toml_string(*color);
    const auto shared = palette_.find(hex);
    put(color_key, shared != palette_.end() ? toml_string(shared->second) : hex);
  }

  void write_ramp(std::string_view key, const PlacedRamp& ramp) {
    const std::string prefix = std::string(key) + '.';
    put(prefix + "kind", ramp.radial ? "\"radial\"" : "\"linear\"");
    put(prefix + "from", point(ramp.from));
    put(prefix + "to", point(ramp.to));
    if (ramp.focus) put(prefix + "focus", point(*ramp.focus));
    if (const Affine& m = ramp.transform; m != Affine{}) {
      put(prefix + "matrix", numbers({m.a, m.b, m.c, m.d, m.e, m.f}, decimals_ + 1));
    }
    std::vector<std::string> stops;
    stops.reserve(ramp.stops.size());
    for (const ColorStop& stop : ramp.stops) {
      stops.push_back(toml_array(
          std::array{short_number(stop.offset, share_decimals), toml_string(stop.color)}));
    }
    put(prefix + "stops", toml_array(stops));
  }

  void write_stroke(const Stroke& stroke, int decimals) {
    write_paint("stroke", "stroke_gradient", stroke.paint);
    put("stroke_width", short_number(stroke.width, decimals));
    put_unless("cap", toml_string(stroke.cap), "\"butt\"");
    put_unless("join", toml_string(stroke.join), "\"miter\"");
    if (stroke.join == "miter")
      put_number("miter_limit", std::max(stroke.miter_limit, 1.0), 2, "4");
    std::vector<std::string> dash;
    dash.reserve(stroke.dash.size());
    for (const double run : stroke.dash) dash.push_back(short_number(run, decimals));
    if (std::ranges::any_of(dash, [](const std::string& run) { return run != "0"; })) {
      put("dash", toml_array(dash));
      put_number("dash_offset", stroke.dash_offset, decimals, "0");
    }
    put_unless("trim", numbers({stroke.trim_start, stroke.trim_end}, share_decimals), "[0, 1]");
    put_number("trim_offset", stroke.trim_offset, share_decimals, "0");
  }

  [[nodiscard]] std::string point(Vec2 at) const { return numbers({at.x, at.y}, decimals_); }

  const Drawing& drawing_;
  Palette palette_;
  std::string& text_;
  std::string view_;
  int path_decimals_ = 0;
  /// Of the part that is being written.
  int decimals_ = 0;
};

bool uses_current_color(const Drawing& drawing) {
  bool used = false;
  for_each_paint(drawing, [&](const Paint& paint) {
    used = used || std::holds_alternative<CurrentColor>(paint);
  });
  return used;
}

}  // namespace

std::string write_figure(const Drawing& drawing, const std::string& name) {
  const WrittenClips clips = write_clips(drawing, name);
  std::string text = "format = 2\n\n[[figure]]\nname = " + toml_string(name) + "\nclips = ";
  text += toml_array(clips.names) + '\n';

  Palette palette = shared_colors(drawing);
  std::map<std::string_view, std::string_view> paints;
  for (const auto& [color, paint] : palette) paints[paint] = color;
  if (uses_current_color(drawing)) paints[current_color_paint] = "\"#000000\"";
  if (!paints.empty()) text += "\n[figure.paints]\n";
  for (const auto& [paint, color] : paints) text.append(paint).append(" = ").append(color) += '\n';

  PartWriter(drawing, std::move(palette), text).write("\n[[figure.part]]\n");
  return text + clips.toml;
}

std::string write_parts(const Drawing& drawing) {
  std::string text;
  if (uses_current_color(drawing))
    text.append("paints.").append(current_color_paint) += " = \"#000000\"\n";
  PartWriter(drawing, {}, text).write("\n[[part]]\n");
  return text;
}

}  // namespace anima::detail::art
