// Animated by SMIL, which browsers play even in an <img>. Every attribute also holds its first
// value, so a viewer that cannot animate shows the first frame.

#include <zlib.h>

#include <algorithm>
#include <string>

#include "export/output/formats.hpp"
#include "export/output/markup.hpp"
#include "export/vector/vector_shape.hpp"

namespace anima::exports {
namespace {

struct Timing {
  /// The number of the last sample.
  std::size_t last = 0;
  /// The attributes that say how long it plays, and how often.
  std::string attributes;
};

std::string attribute(std::string_view name, std::string_view value) {
  return ' ' + std::string(name) + "=\"" + std::string(value) + '"';
}

std::string paint(std::string_view color_name, std::string_view alpha_name, Color color) {
  return attribute(color_name, hex_color(color)) +
         (color.a < 1 ? attribute(alpha_name, decimal(color.a, 4)) : "");
}

std::string path_data(const VectorShape& shape) {
  const auto point = [&](Vec2 p) {
    return decimal(p.x, shape.places) + ' ' + decimal(p.y, shape.places);
  };
  std::string data;
  for (const std::vector<Segment>& contour : shape.contours) {
    data += 'M' + point(contour.front().start);
    for (std::size_t i = 0; i < contour.size(); ++i) {
      const auto& [start, leave, arrive] = contour[i];
      const Vec2 end = contour[(i + 1) % contour.size()].start;
      const bool straight = leave == start && arrive == end;
      data += (straight ? "L" : 'C' + point(leave) + ' ' + point(arrive) + ' ') + point(end);
    }
    data += 'Z';
  }
  return data;
}

/// Adds the gradient to `out` and returns its id. That is a checksum of the gradient, so that
/// several files can be pasted into one page.
std::string add_gradient(std::string& out, const VectorShape& shape) {
  const bool radial = shape.fill.gradient == Gradient::radial;
  const auto length = [&](std::string_view name, float value) {
    return attribute(name, decimal(value, shape.places));
  };
  std::string body = attribute("gradientUnits", "userSpaceOnUse");
  body += radial ? length("cx", 0) + length("cy", 0) + length("r", shape.gradient_to.x)
                 : length("y1", shape.gradient_from.y) + length("x2", 0) +
                       length("y2", shape.gradient_to.y);
  body += '>';
  for (std::size_t i = 0; i < shape.fill.count; ++i) {
    const double offset = static_cast<double>(i) / (shape.fill.count - 1);
    body += "<stop" + attribute("offset", decimal(offset, 4)) +
            paint("stop-color", "stop-opacity", shape.fill.colors[i]) + "/>";
  }
  const std::string element = radial ? "radialGradient" : "linearGradient";
  std::string id =
      'g' + std::to_string(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
  out += '<' + element + attribute("id", id) + body + "</" + element + ">\n";
  return id;
}

std::string value_at(const Channel& channel, std::size_t key) {
  std::string text;
  for (const std::vector<double>& row : channel.values) {
    text += (text.empty() ? "" : " ") + decimal(row[key], channel.places);
  }
  return text;
}

std::string keys(const Channel& channel, const Timing& timing) {
  std::string times;
  std::string values;
  for (std::size_t key = 0; key < channel.samples.size(); ++key) {
    const double share = static_cast<double>(channel.samples[key]) / double(timing.last);
    times += (key == 0 ? "" : ";") + decimal(share, timing.last < 500 ? 4 : 6);
    values += (key == 0 ? "" : ";") + value_at(channel, key);
  }
  return timing.attributes + attribute("keyTimes", times) + attribute("values", values);
}

/// A moving transform takes a group of its own; those that stand still gather in one attribute.
class Nest {
 public:
  Nest(std::string& out, const Timing& timing) : out_(out), timing_(timing) {}

  void add(const std::string& type, const Channel& channel, std::string_view identity) {
    const std::string first = value_at(channel, 0);
    if (channel.constant() && first == identity) return;
    const std::string transform = type + '(' + first + ')';
    if (channel.constant()) {
      still_ += (still_.empty() ? "" : " ") + transform;
      return;
    }
    if (!still_.empty()) open(take_still());
    open(attribute("transform", transform));
    out_ += "<animateTransform" + attribute("attributeName", "transform") +
            attribute("type", type) + keys(channel, timing_) + "/>\n";
  }

  std::string take_still() {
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
  const Timing& timing_;
  std::string still_;
  int depth_ = 0;
};

std::string element_for(const VectorShape& shape, const Timing& timing) {
  std::string out;
  const std::string fill = shape.fill.count == 1
                               ? paint("fill", "fill-opacity", shape.fill.colors[0])
                               : attribute("fill", "url(#" + add_gradient(out, shape) + ')');
  Nest nest{out, timing};
  nest.add("translate", shape.position, "0 0");
  nest.add("rotate", shape.rotation, "0");
  nest.add("scale", shape.scale, "1 1");
  nest.add("rotate", shape.inner_rotation, "0");
  out += "<path" + attribute("data-name", xml_text(shape.name)) + nest.take_still() + fill;
  if (shape.rule == FillRule::evenodd) out += attribute("fill-rule", "evenodd");
  if (value_at(shape.opacity, 0) != "1") out += attribute("opacity", value_at(shape.opacity, 0));
  out += attribute("d", path_data(shape));
  out += shape.opacity.constant() ? "/>"
                                  : "><animate" + attribute("attributeName", "opacity") +
                                        keys(shape.opacity, timing) + "/></path>";
  nest.close();
  return out + '\n';
}

std::string opening(const Shot& shot) {
  const Canvas& canvas = shot.camera.canvas;
  const std::string width = std::to_string(canvas.width);
  const std::string height = std::to_string(canvas.height);
  const std::string size = attribute("width", width) + attribute("height", height);
  const Figure figure = shot.scene.figure;
  std::string out = "<svg" + attribute("xmlns", "http://www.w3.org/2000/svg") + size +
                    attribute("viewBox", "0 0 " + width + ' ' + height) + attribute("role", "img") +
                    ">\n<title>" +
                    xml_text(figure.title().empty() ? figure.name() : figure.title()) +
                    "</title>\n";
  if (!figure.line().empty()) out += "<desc>" + xml_text(figure.line()) + "</desc>\n";
  if (canvas.background.a > 0) {
    out += "<rect" + size + paint("fill", "fill-opacity", canvas.background) + "/>\n";
  }
  return out;
}

Result<void> write_svg(const Shot& shot, std::span<const ItemTrack> tracks, const Timing& timing,
                       const Sink& sink, const Progress& progress) {
  if (!sink(opening(shot))) return write_failed();
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    if (!sink(element_for(vector_shape(tracks[i], shot), timing))) return write_failed();
    progress(share_after(i, tracks.size()));
  }
  if (!sink("</svg>\n")) return write_failed();
  return {};
}

}  // namespace

Result<void> write_still_svg(const Shot& shot, const Sink& sink, const Progress& progress) {
  const auto tracks = item_tracks(shot.scene, {&shot.time, 1}, shot.placement());
  if (!tracks) return tracks.error();
  return write_svg(shot, *tracks, {}, sink, progress);
}

Result<void> write_animated_svg(const Shot& shot, const Sink& sink, const Progress& progress) {
  const Result<std::vector<Frame>> frames = timeline(shot.scene, shot.camera.fps);
  if (!frames) return frames.error();
  const Time length = shot.scene.length();
  std::vector<Time> times = even_times(length, static_cast<int>(frames->size()));
  const Result<Sampling> sampling = sample_finely(shot, times);
  if (!sampling) return sampling.error();
  const Timing timing{frames->size() * static_cast<std::size_t>(sampling->samples_per_step),
                      attribute("dur", decimal(std::max(length.seconds(), 1e-4), 4) + 's') +
                          (shot.scene.loops() ? attribute("repeatCount", "indefinite")
                                              : attribute("fill", "freeze"))};
  return write_svg(shot, sampling->tracks, timing, sink, progress);
}

}  // namespace anima::exports
