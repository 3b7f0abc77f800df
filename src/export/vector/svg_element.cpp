// Animated by SMIL, which browsers play even in an <img>. Every attribute also holds its first
// value, so a viewer that cannot animate shows the first frame.

#include "export/vector/svg_element.hpp"

#include <array>
#include <functional>
#include <utility>

#include "export/output/markup.hpp"

namespace anima::exports {
namespace {

/// An attribute's value at a key of its channel.
using ValueAt = std::function<std::string(std::size_t)>;

ValueAt numbers_of(const Channel& channel) {
  return [&channel](std::size_t key) {
    std::string text;
    for (const Row& row : channel.values) {
      text.append(text.empty() ? "" : " ").append(decimal(row[key], channel.decimals));
    }
    return text;
  };
}

/// SMIL cannot hold one key among linear ones, but it jumps between two keys at one time.
std::string keys(const Channel& channel, const SvgTiming& timing, const ValueAt& value_at) {
  const int usual_decimals = timing.end < 500 ? 4 : 6;
  const int decimals = channel.needs_exact_times() ? 8 : usual_decimals;
  std::string times;
  std::string values;
  const auto add = [&](double place, std::size_t key) {
    times.append(times.empty() ? "" : ";").append(decimal(place / timing.end, decimals));
    values.append(values.empty() ? "" : ";").append(value_at(key));
  };
  for (std::size_t key = 0; key < channel.keys.size(); ++key) {
    const auto [place, held] = channel.keys[key];
    add(place, key);
    if (!held) continue;
    const double middle = (place + channel.keys[key + 1].place) / 2;
    add(middle, key);
    add(middle, key + 1);
  }
  return timing.attributes + attribute("keyTimes", times) + attribute("values", values);
}

/// An element whose attributes may be animated.
class Element {
 public:
  Element(std::string_view name, const SvgTiming& timing) : name_(name), timing_(timing) {}

  void add_fixed(const std::string& attributes) { attributes_ += attributes; }

  /// The attribute is left out if it starts as `implied`.
  void add(std::string_view name, const Channel& channel, const ValueAt& value_at,
           std::string_view implied = {}) {
    if (const std::string first = value_at(0); first != implied) add_fixed(attribute(name, first));
    if (channel.constant()) return;
    add_child("<animate" + attribute("attributeName", name) + keys(channel, timing_, value_at) +
              "/>");
  }

  void add_number(std::string_view name, const Channel& channel, std::string_view implied = {}) {
    add(name, channel, numbers_of(channel), implied);
  }

  void add_color(std::string_view name, std::string_view alpha_name, const VectorShape& shape,
                 std::size_t stop) {
    const Channel rgb = shape.colors.rows(4 * stop, 3);
    add(name, rgb, [&](std::size_t key) { return hex_color(color_at(rgb, 0, key)); });
    add_number(alpha_name, shape.colors.rows(4 * stop + 3, 1), "1");
  }

  void add_child(const std::string& child) { children_ += child; }

  [[nodiscard]] std::string opening() const { return '<' + name_ + attributes_ + '>' + children_; }

  [[nodiscard]] std::string text() const {
    return '<' + name_ + attributes_ +
           (children_.empty() ? "/>" : '>' + children_ + "</" + name_ + '>');
  }

 private:
  std::string name_;
  const SvgTiming& timing_;
  std::string attributes_;
  std::string children_;
};

/// Paths mix only if their commands match, so one that changes shape has nothing but curves.
std::string path_data(const VectorShape& shape, std::size_t key) {
  const auto point = [&](Vec2 p) {
    return decimal(p.x, shape.points.decimals) + ' ' + decimal(p.y, shape.points.decimals);
  };
  std::string data;
  for (std::size_t index = 0; index < shape.contour_ends.size(); ++index) {
    const std::vector<Segment> contour = shape.contour(index, key);
    data += 'M' + point(contour.front().start);
    const bool closed = shape.is_closed(index);
    for (std::size_t i = 0; i < contour.size() - (closed ? 0 : 1); ++i) {
      const auto& [start, leave, arrive] = contour[i];
      const Vec2 end = contour[(i + 1) % contour.size()].start;
      const bool straight = shape.points.constant() && leave == start && arrive == end;
      data += (straight ? "L" : 'C' + point(leave) + ' ' + point(arrive) + ' ') + point(end);
    }
    if (closed) data += 'Z';
  }
  return data;
}

std::string gradient_of(const VectorShape& shape, const SvgTiming& timing, const std::string& id) {
  const bool radial = shape.gradient == Gradient::radial;
  Element gradient{radial ? "radialGradient" : "linearGradient", timing};
  gradient.add_fixed(attribute("id", id) + attribute("gradientUnits", "userSpaceOnUse"));
  const auto add_point = [&](std::string_view x, std::string_view y, const Channel& point) {
    gradient.add_number(x, point.rows(0, 1));
    gradient.add_number(y, point.rows(1, 1));
  };
  if (shape.placed && radial) {
    add_point("cx", "cy", shape.gradient_from);
    gradient.add_number("r", shape.gradient_radius);
    if (shape.focus.values != shape.gradient_from.values) add_point("fx", "fy", shape.focus);
  } else if (shape.placed) {
    add_point("x1", "y1", shape.gradient_from);
    add_point("x2", "y2", shape.gradient_to);
  } else if (radial) {
    gradient.add_fixed(attribute("cx", "0") + attribute("cy", "0"));
    gradient.add_number("r", shape.gradient_to.rows(0, 1));
  } else {
    gradient.add_number("y1", shape.gradient_from.rows(1, 1));
    gradient.add_fixed(attribute("x2", "0"));
    gradient.add_number("y2", shape.gradient_to.rows(1, 1));
  }
  for (std::size_t i = 0; i < shape.stop_count; ++i) {
    Element stop{"stop", timing};
    if (shape.placed) {
      stop.add_number("offset", shape.colors.rows(4 * shape.stop_count + i, 1));
    } else {
      stop.add_fixed(attribute("offset", decimal(shape.stop_offset(i, 0), 4)));
    }
    stop.add_color("stop-color", "stop-opacity", shape, i);
    gradient.add_child(stop.text());
  }
  return gradient.text() + '\n';
}

void add_stroke(Element& path, const VectorStroke& stroke) {
  const StrokeSample& style = stroke.style;
  path.add_fixed(attribute("fill", "none"));
  path.add_number("stroke-width", stroke.width);
  if (style.cap != LineCap::butt) path.add_fixed(attribute("stroke-linecap", style.cap_name()));
  if (style.join != LineJoin::miter) {
    path.add_fixed(attribute("stroke-linejoin", style.join_name()));
  } else if (style.miter_limit != 4) {
    path.add_fixed(attribute("stroke-miterlimit", decimal(style.miter_limit, 4)));
  }
  if (style.dash.empty()) return;
  path.add_number("stroke-dasharray", stroke.dash);
  path.add_number("stroke-dashoffset", stroke.dash_offset, "0");
}

std::string blend_style(BlendMode blend) {
  constexpr std::array styles{"isolation:isolate", "mix-blend-mode:plus-lighter",
                              "mix-blend-mode:multiply", "mix-blend-mode:screen"};
  return attribute("style", styles.at(static_cast<std::size_t>(blend)));
}

/// A moving transform takes a group of its own; those that stand still gather in one attribute.
class Nest {
 public:
  Nest(std::string& out, const SvgTiming& timing) : out_(out), timing_(timing) {}

  void add(const std::string& type, const Channel& channel, std::string_view identity) {
    const std::string first = numbers_of(channel)(0);
    if (channel.constant() && first == identity) return;
    const std::string transform = type + '(' + first + ')';
    if (channel.constant()) {
      still_ += (still_.empty() ? "" : " ") + transform;
      return;
    }
    if (!still_.empty()) open(still_attribute());
    open(attribute("transform", transform));
    out_ += "<animateTransform" + attribute("attributeName", "transform") +
            attribute("type", type) + keys(channel, timing_, numbers_of(channel)) + "/>\n";
  }

  std::string still_attribute() {
    return still_.empty() ? "" : attribute("transform", std::exchange(still_, {}));
  }

  void close() {
    for (; depth_ > 0; --depth_) out_ += "</g>";
  }

 private:
  void open(const std::string& attributes) {
    out_ += "<g" + attributes + '>';
    ++depth_;
  }

  std::string& out_;
  const SvgTiming& timing_;
  std::string still_;
  int depth_ = 0;
};

}  // namespace

std::string attribute(std::string_view name, std::string_view value) {
  return ' ' + std::string(name) + "=\"" + std::string(value) + '"';
}

std::string svg_element(const VectorShape& shape, const SvgTiming& timing,
                        const std::string& gradient_id) {
  std::string out = shape.stop_count > 1 ? gradient_of(shape, timing, gradient_id) : "";
  Nest nest{out, timing};
  nest.add("translate", shape.position, "0 0");
  nest.add("rotate", shape.rotation, "0");
  nest.add("scale", shape.scale, "1 1");
  nest.add("rotate", shape.inner_rotation, "0");

  Element path{"path", timing};
  path.add_fixed(attribute("data-name", xml_text(shape.name)) + nest.still_attribute());
  const std::string paint = shape.stroke ? "stroke" : "fill";
  if (shape.stop_count > 1) {
    path.add_fixed(attribute(paint, "url(#" + gradient_id + ')'));
  } else {
    path.add_color(paint, paint + "-opacity", shape, 0);
  }
  if (shape.stroke) add_stroke(path, *shape.stroke);
  if (shape.blend != BlendMode::normal) path.add_fixed(blend_style(shape.blend));
  if (shape.rule == FillRule::evenodd) path.add_fixed(attribute("fill-rule", "evenodd"));
  path.add_number("opacity", shape.opacity, "1");
  path.add("d", shape.points, [&](std::size_t key) { return path_data(shape, key); });
  out += path.text();
  nest.close();
  return out + '\n';
}

std::string svg_group_opening(const std::string& name, const Channel& opacity, BlendMode blend,
                              const std::string& mask_id, const SvgTiming& timing) {
  Element group{"g", timing};
  group.add_fixed(attribute("data-name", xml_text(name)));
  group.add_fixed(mask_id.empty() ? blend_style(blend)
                                  : attribute("mask", "url(#" + mask_id + ')'));
  group.add_number("opacity", opacity, "1");
  return group.opening() + '\n';
}

}  // namespace anima::exports
