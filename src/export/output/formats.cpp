#include "export/output/formats.hpp"

#include <algorithm>
#include <array>

#include "export/output/markup.hpp"
#include "export/raster/png.hpp"
#include "export/sampling/limits.hpp"

namespace anima::exports {
namespace {

constexpr std::array<Format, 6> all_formats{{
    {.extension = ".png", .still = write_still_png, .max_side = max_side, .bytes_per_pixel = 8},
    {.extension = ".gif",
     .moving = write_gif,
     .clock = gif_clock,
     .default_background = dark_ground,
     .max_side = max_side,
     .max_pixels = max_total_pixels,
     .bytes_per_pixel = 20},
    {.extension = ".apng",
     .moving = write_apng,
     .clock = browser_clock,
     .max_side = max_side,
     .max_pixels = max_total_pixels,
     .bytes_per_pixel = 20},
    {.extension = ".webp",
     .moving = write_webp,
     .clock = browser_clock,
     .max_side = max_side - 1,
     .max_pixels = max_webp_pixels,
     .bytes_per_pixel = 60},
    {.extension = ".svg",
     .still = write_still_svg,
     .moving = write_animated_svg,
     .vector = true,
     .max_side = max_side},
    {.extension = ".json", .moving = write_lottie, .vector = true, .max_side = max_side},
}};

std::string size_of(const Canvas& canvas) {
  return std::to_string(canvas.width) + "x" + std::to_string(canvas.height);
}

}  // namespace

std::span<const Format> formats() { return all_formats; }

Result<void> write_still_png(const Shot& shot, const Sink& sink, const Progress& /*progress*/) {
  DrawList list;
  shot.scene.draw(list, shot.time, shot.placement());
  return write_png(shot.camera.canvas, list, sink);
}

Result<void> admit_frames(const Canvas& canvas, std::size_t frames, std::int64_t max_pixels) {
  if (canvas.area() > max_frame_pixels) {
    return Error("a frame of " + size_of(canvas) + " is over an animation's limit of " +
                 grouped(max_frame_pixels) + " pixels a frame; lower --size");
  }
  if (canvas.area() * static_cast<std::int64_t>(frames) > max_pixels) {
    return Error(grouped(static_cast<std::int64_t>(frames)) + " frames of " + size_of(canvas) +
                 " are over this format's limit of " + grouped(max_pixels) +
                 " pixels in all; lower --size or --fps");
  }
  return {};
}

Result<std::size_t> admit(const Format& format, const Shot& shot, bool moving) {
  const Canvas& canvas = shot.camera.canvas;
  if (std::max(canvas.width, canvas.height) > format.max_side) {
    return Error("a " + std::string(format.extension) + " file is limited to " +
                 grouped(format.max_side) + " px a side");
  }
  std::int64_t bytes = std::min(canvas.area(), max_frame_pixels) * format.bytes_per_pixel;
  if (!moving) return static_cast<std::size_t>(bytes);

  const Result<std::vector<Frame>> frames = timeline(shot.scene, shot.camera.fps, format.clock);
  if (!frames) return frames.error();
  const auto count = static_cast<std::int64_t>(frames->size());
  if (format.vector) {
    // A body and a highlight for each part, at a few samples a frame.
    const std::int64_t samples = 8 * count * shot.scene.figure.part_count();
    return static_cast<std::size_t>(std::min(samples, max_track_samples)) *
           sizeof(DrawItem::matrix);
  }
  const Result<void> admitted = admit_frames(canvas, frames->size(), format.max_pixels);
  if (!admitted) return admitted.error();
  if (format.moving == write_webp) bytes += canvas.area() * count;
  return static_cast<std::size_t>(bytes);
}

}  // namespace anima::exports
