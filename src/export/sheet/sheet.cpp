#include "export/sheet/sheet.hpp"

#include <zlib.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "core/text.hpp"
#include "export/output/formats.hpp"
#include "export/output/markup.hpp"
#include "export/raster/png.hpp"
#include "export/sampling/limits.hpp"
#include "export/sheet/page_layout.hpp"

namespace anima::exports {
namespace {

/// A picture's size, and two unrelated hashes of its pixels.
using Fingerprint = std::tuple<int, int, std::size_t, uLong>;

Fingerprint fingerprint(const Image& image) {
  const std::string_view bytes{reinterpret_cast<const char*>(image.pixels.data()),
                               image.pixels.size() * sizeof(std::uint32_t)};
  return {image.width, image.height, std::hash<std::string_view>{}(bytes),
          crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size())};
}

FrameRenderer renderer_for(const Sheet& sheet, const SheetFrame& frame) {
  const Tag& tag = sheet.tags[frame.tag];
  return {tag.scene, sheet.canvas, tag.placement};
}

/// A figure keeps one size and one origin through all its clips.
void place_figures(std::span<Tag> tags, const Camera& camera) {
  while (!tags.empty()) {
    std::vector<Scene> scenes;
    for (const Tag& tag : tags) {
      if (tag.scene.figure != tags.front().scene.figure) break;
      scenes.push_back(tag.scene);
    }
    const Placement placement = camera.place(scenes);
    for (Tag& tag : tags.first(scenes.size())) tag.placement = placement;
    tags = tags.subspan(scenes.size());
  }
}

Result<void> trim_frames(Sheet& sheet, int threads, const Progress& progress) {
  std::vector<Fingerprint> prints(sheet.frames.size());
  const Job trim = [&](std::size_t i, const Progress& /*unused*/) -> Result<void> {
    SheetFrame& frame = sheet.frames[i];
    FrameRenderer renderer = renderer_for(sheet, frame);
    const Image& image = renderer.paint(frame.frame.time);
    frame.trim = used_rect(image);
    prints[i] = fingerprint(cut_out(image, frame.trim));
    return {};
  };
  Result<void> trimmed = run_batch(prints.size(), threads, trim, progress);
  std::map<Fingerprint, std::size_t> originals;
  for (std::size_t i = 0; i < prints.size(); ++i) {
    sheet.frames[i].original = originals.try_emplace(prints[i], i).first->second;
  }
  return trimmed;
}

}  // namespace

Result<Sheet> plan_sheet(std::span<const Scene> scenes, const Camera& camera,
                         const SheetOptions& options) {
  Sheet sheet{.canvas = camera.canvas, .options = options, .tags = {}, .frames = {}, .pages = {}};
  const bool for_engine = options.names != SheetNames::aseprite;
  const bool names_figures = for_engine || scenes.front().figure != scenes.back().figure;
  std::set<std::string> tag_names;
  const Rect whole{0, 0, camera.canvas.width, camera.canvas.height};
  for (const Scene& scene : scenes) {
    const Result<std::vector<Frame>> frames = timeline(scene, camera.fps);
    if (!frames) return frames.error();
    const std::size_t first_frame = sheet.frames.size();
    int start = 0;
    for (const Frame& frame : *frames) {
      sheet.frames.push_back({sheet.tags.size(), start, frame, whole, sheet.frames.size()});
      start += frame.duration;
    }
    if (sheet.frames.size() > max_frames) {
      return Error("a sheet is limited to " + grouped(max_frames) +
                   " frames; lower --fps, pick a --clip or put {name} in the output path");
    }
    const std::string name =
        (names_figures ? std::string(scene.figure.name()) + '/' : "") + std::string(scene.name());
    if (for_engine && !tag_names.insert(name).second) {
      return Error("two tags would be called " + detail::in_quotes(name) +
                   "; rename a figure or a clip");
    }
    sheet.tags.push_back({name, scene, {}, first_frame});
  }
  const Result<void> admitted = admit_frames(sheet.canvas, sheet.frames.size(), max_total_pixels);
  if (!admitted) return admitted.error();
  return sheet;
}

std::size_t memory_for(const Sheet& sheet) {
  return band_bytes + static_cast<std::size_t>(sheet.canvas.area()) * 12;
}

Result<void> lay_out(Sheet& sheet, const Camera& camera, int threads, const Progress& progress) {
  place_figures(sheet.tags, camera);
  if (!sheet.options.grid) {
    Result<void> trimmed = trim_frames(sheet, threads, progress);
    if (!trimmed) return trimmed;
  }
  Result<std::vector<Page>> pages = lay_out_pages(sheet.frames, sheet.options);
  if (!pages) return pages.error();
  sheet.pages = std::move(*pages);
  return {};
}

// Each band draws again the frames that reach into it, so only that band is ever in memory.
Result<void> write_page(const Sheet& sheet, const Page& page, int threads, const Sink& sink,
                        const Progress& progress) {
  // With room for it, colour bleeds a pixel past each frame without meeting its neighbour's.
  const int rim = sheet.options.padding >= 2 ? 1 : 0;
  Image band;
  Result<void> drawn;
  const BandSource draw_band = [&](int top, int rows) -> const Image& {
    std::vector<std::size_t> inside;
    std::set<std::size_t> seen;
    for (std::size_t i = 0; i < page.places.size(); ++i) {
      const Rect place = page.places[i];
      const bool reaches = place.y - rim < top + rows && place.y + place.height + rim > top;
      if (reaches && seen.insert(sheet.frames[page.first + i].original).second) inside.push_back(i);
    }
    band.reset(page.width, rows);
    const Job draw = [&](std::size_t n, const Progress& /*unused*/) -> Result<void> {
      const SheetFrame& frame = sheet.frames[page.first + inside[n]];
      const Rect place = page.places[inside[n]];
      Image sprite = cut_out(renderer_for(sheet, frame).paint(frame.frame.time), frame.trim, rim);
      if (!sheet.canvas.one_bit) bleed(sprite);
      copy_rect(sprite, {0, 0, sprite.width, sprite.height}, band, place.x - rim,
                place.y - rim - top);
      return {};
    };
    if (drawn) {
      drawn = run_batch(inside.size(), threads, draw,
                        [&](double share) { progress((top + share * rows) / page.height); });
    }
    return band;
  };
  const Canvas canvas{.width = page.width, .height = page.height, .one_bit = sheet.canvas.one_bit};
  const Result<void> written = write_png(canvas, draw_band, sink);
  return drawn ? written : drawn;
}

}  // namespace anima::exports
