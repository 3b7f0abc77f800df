// An SVG file, still or animated: its heading, and elements (svg_element.hpp) for each track.

#include <zlib.h>

#include <algorithm>
#include <string>

#include "export/output/formats.hpp"
#include "export/output/markup.hpp"
#include "export/vector/svg_element.hpp"
#include "shape/outline_access.hpp"

namespace anima::exports {
namespace {

/// Begins each id of a file. Files that are pasted into one page share its ids, and a gradient in a
/// hidden file paints nothing, so this is a checksum of all that tells one file from another.
std::string id_prefix(const std::string& heading, std::span<const ItemTrack> tracks) {
  uLong sum = 0;
  const auto add = [&](auto values) {
    sum = crc32_z(sum, reinterpret_cast<const Bytef*>(values.data()), values.size_bytes());
  };
  add(std::span(heading));
  for (const ItemTrack& track : tracks) {
    add(track.matrix.stored());
    add(track.opacity.stored());
    for (const Fill& fill : track.fill.stored()) add(std::span(fill.colors));
    for (const auto& each : track.outline.stored()) add(detail::OutlineAccess::data(*each).curves);
  }
  return 'g' + std::to_string(sum) + '-';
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
  if (const Color ground = canvas.background; ground.a > 0) {
    out += "<rect" + size + attribute("fill", hex_color(ground)) +
           (ground.a < 1 ? attribute("fill-opacity", decimal(ground.a, 4)) : "") + "/>\n";
  }
  return out;
}

Result<void> write_svg(const Shot& shot, const Sampling& sampling, const SvgTiming& timing,
                       const Sink& sink, const Progress& progress) {
  const std::string heading = opening(shot);
  if (!sink(heading)) return write_failed();
  const Scene& scene = shot.scene;
  const std::span<const ItemTrack> tracks = sampling.tracks;
  const std::string prefix =
      id_prefix(heading + std::string(scene.figure.name()) + '/' + std::string(scene.name()) +
                    (scene.reduced ? "/reduced" : "") + timing.attributes,
                tracks);
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    const VectorShape shape = vector_shape(tracks[i], sampling.times, shot);
    if (!sink(svg_element(shape, timing, prefix + std::to_string(i)))) return write_failed();
    progress(share_after(i, tracks.size()));
  }
  if (!sink("</svg>\n")) return write_failed();
  return {};
}

}  // namespace

Result<void> write_still_svg(const Shot& shot, const Sink& sink, const Progress& progress) {
  Result<std::vector<ItemTrack>> tracks =
      item_tracks(shot.scene, {&shot.time, 1}, shot.placement());
  if (!tracks) return tracks.error();
  return write_svg(shot, {std::move(*tracks)}, {}, sink, progress);
}

Result<void> write_animated_svg(const Shot& shot, const Sink& sink, const Progress& progress) {
  const Result<std::vector<Frame>> frames = timeline(shot.scene, shot.camera.fps);
  if (!frames) return frames.error();
  const Time length = shot.scene.length();
  std::vector<Time> times = even_times(length, static_cast<int>(frames->size()));
  const Result<Sampling> sampling = sample_finely(shot, times);
  if (!sampling) return sampling.error();
  const SvgTiming timing{sampling->times.places.back(),
                         attribute("dur", decimal(std::max(length.seconds(), 1e-4), 4) + 's') +
                             (shot.scene.loops() ? attribute("repeatCount", "indefinite")
                                                 : attribute("fill", "freeze"))};
  return write_svg(shot, *sampling, timing, sink, progress);
}

}  // namespace anima::exports
