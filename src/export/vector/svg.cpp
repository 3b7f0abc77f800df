// An SVG file, still or animated: its heading, and elements (svg_element.hpp) for each track.

#include <zlib.h>

#include <algorithm>
#include <array>
#include <map>
#include <string>

#include "export/output/formats.hpp"
#include "export/output/markup.hpp"
#include "export/vector/svg_element.hpp"

namespace anima::exports {
namespace {

/// Begins each id of a file. Files that are pasted into one page share its ids, and a gradient in a
/// hidden file paints nothing, so this is a checksum of all that tells one file from another.
std::string id_prefix(const std::string& heading, std::span<const ItemTrack> tracks) {
  uLong sum = 0;
  const auto add = [&](auto values) {
    if (values.empty()) return;
    sum = crc32_z(sum, reinterpret_cast<const Bytef*>(values.data()), values.size_bytes());
  };
  add(std::span(heading));
  for_each_track(tracks, [&](const ItemTrack& track) {
    add(track.matrix.stored());
    add(track.opacity.stored());
    for (const Fill& fill : track.fill.stored()) add(std::span(fill.colors));
    for (const auto& each : track.outline.stored()) add(std::span(each->points));
    for (const GradientSample& each : track.gradient.stored()) {
      const std::array points{each.from, each.to, each.focus, Vec2{static_cast<float>(each.kind)}};
      add(std::span(points));
      add(std::span(each.stops));
    }
    for (const StrokeSample& each : track.stroke.stored()) {
      const std::array numbers{each.width, static_cast<float>(each.cap),
                               static_cast<float>(each.join), each.miter_limit, each.dash_offset};
      add(std::span(numbers));
      add(std::span(each.dash));
    }
  });
  return 'g' + std::to_string(sum) + '-';
}

std::string size_of(const Canvas& canvas) {
  return attribute("width", std::to_string(canvas.width)) +
         attribute("height", std::to_string(canvas.height));
}

std::string opening(const Shot& shot) {
  const Canvas& canvas = shot.camera.canvas;
  const std::string width = std::to_string(canvas.width);
  const std::string height = std::to_string(canvas.height);
  const std::string size = size_of(canvas);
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

/// Writes tracks as elements, one at a time. Each of its functions is false if the sink failed.
class TrackWriter {
 public:
  TrackWriter(const Shot& shot, const SampleTimes& times, const SvgTiming& timing,
              std::string id_prefix, const Sink& sink)
      : shot_(shot), times_(times), timing_(timing), prefix_(std::move(id_prefix)), sink_(sink) {}

  bool write(const ItemTrack& track) {
    if (!track.is_group()) {
      return sink_(svg_element(vector_shape(track, times_, shot_), timing_, next_id()));
    }
    std::string& mask_id = mask_ids_[track.mask.get()];
    if (track.mask && mask_id.empty()) {
      mask_id = next_id();
      if (!write_mask(track, mask_id)) return false;
    }
    return sink_(svg_group_opening(name_of(track, shot_.scene.figure), opacity_of(track, times_),
                                   track.blend, mask_id, timing_)) &&
           write_all(track.layers) && sink_("</g>\n");
  }

 private:
  std::string next_id() { return prefix_ + std::to_string(ids_++); }

  bool write_all(std::span<const ItemTrack> tracks) {
    return std::ranges::all_of(tracks, [&](const ItemTrack& track) { return write(track); });
  }

  /// A `clipPath` would leave out strokes, and cannot be inverted.
  bool write_mask(const ItemTrack& group, const std::string& id) {
    const std::string size = size_of(shot_.camera.canvas);
    const std::string ground = "<rect" + size + attribute("fill", "#ffffff") + "/>\n";
    return sink_("<mask" + attribute("id", id) + attribute("maskUnits", "userSpaceOnUse") +
                 attribute("x", "0") + attribute("y", "0") + size + ">\n" +
                 (group.inverted ? ground : "")) &&
           write_all(*group.mask) && sink_("</mask>\n");
  }

  const Shot& shot_;
  const SampleTimes& times_;
  const SvgTiming& timing_;
  std::string prefix_;
  const Sink& sink_;
  std::size_t ids_ = 0;
  std::map<const void*, std::string> mask_ids_;
};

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
  TrackWriter writer{shot, sampling.times, timing, prefix, sink};
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    if (!writer.write(tracks[i])) return write_failed();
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
  resolve_trims(*tracks, 1, TrimSupport::none);
  return write_svg(shot, {std::move(*tracks)}, {}, sink, progress);
}

Result<void> write_animated_svg(const Shot& shot, const Sink& sink, const Progress& progress) {
  const Result<std::vector<Frame>> frames = timeline(shot.scene, shot.camera.fps);
  if (!frames) return frames.error();
  const Time length = shot.scene.length();
  std::vector<Time> times = even_times(length, static_cast<int>(frames->size()));
  const Result<Sampling> sampling = sample_finely(shot, times, TrimSupport::none);
  if (!sampling) return sampling.error();
  const SvgTiming timing{sampling->times.places.back(),
                         attribute("dur", decimal(std::max(length.seconds(), 1e-4), 4) + 's') +
                             (shot.scene.loops() ? attribute("repeatCount", "indefinite")
                                                 : attribute("fill", "freeze"))};
  return write_svg(shot, *sampling, timing, sink, progress);
}

}  // namespace anima::exports
