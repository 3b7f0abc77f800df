#include <cgif.h>

#include <algorithm>
#include <memory>

#include "export/formats.hpp"
#include "export/palette.hpp"

namespace anima::exports {
namespace {

/// One index is left over: for clear pixels, or else for those that a frame leaves as they were.
constexpr std::size_t palette_size = 255;
constexpr std::size_t census_pixels = 3'000'000;
/// The share of the work that the census takes.
constexpr double census_share = 0.2;

/// One palette for the whole clip, so that nothing flickers and a frame stores only what changed.
std::vector<Rgba> palette_of(Reel& reel, std::span<const Frame> frames, const Canvas& canvas,
                             const Progress& progress) {
  const std::size_t pixels = frames.size() * static_cast<std::size_t>(canvas.area());
  const std::size_t stride = pixels / census_pixels | 1U;
  Census census;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    count_colors(reel.paint(frames[i].time), i % stride, stride, census);
    progress(census_share * share_after(i, frames.size()));
  }
  return choose_palette(census, palette_size);
}

/// With `clear`, index 0 is the clear one and the palette's follow it.
void to_indices(const Image& image, Ditherer& ditherer, bool clear, std::uint8_t* indices) {
  for (int y = 0; y < image.height; ++y) {
    int x = 0;
    for (const std::uint32_t pixel : image.row(y)) {
      *indices++ = unpack(pixel).a < 128 ? 0 : ditherer.index(pixel, x, y) + (clear ? 1 : 0);
      ++x;
    }
  }
}

int write_bytes(void* sink, const std::uint8_t* bytes, std::size_t size) {
  return (*static_cast<Sink*>(sink))({reinterpret_cast<const char*>(bytes), size}) ? 0 : -1;
}

}  // namespace

Result<void> write_gif(const Shot& shot, const Sink& sink, const Progress& progress) {
  const Result<std::vector<Frame>> frames = timeline(shot.take, shot.camera.fps, gif_clock);
  if (!frames) return frames.error();
  const Canvas& canvas = shot.camera.canvas;
  const bool clear = canvas.background.a < 0.5f;
  Reel reel{shot};
  const std::vector<Rgba> palette = palette_of(reel, *frames, canvas, progress);
  std::vector<std::uint8_t> table(clear ? 3 : 0);
  for (const Rgba color : palette) table.insert(table.end(), {color.r, color.g, color.b});

  Sink output = sink;
  CGIF_Config config{};
  config.pGlobalPalette = table.data();
  config.numGlobalPaletteEntries = static_cast<std::uint16_t>(table.size() / 3);
  config.attrFlags = CGIF_ATTR_IS_ANIMATED | (shot.take.loops() ? 0 : CGIF_ATTR_NO_LOOP) |
                     (clear ? CGIF_ATTR_HAS_TRANSPARENCY : 0);
  config.width = static_cast<std::uint16_t>(canvas.width);
  config.height = static_cast<std::uint16_t>(canvas.height);
  config.pWriteFn = write_bytes;
  config.pContext = &output;
  const Error failure{"the GIF encoder failed"};
  std::unique_ptr<CGIF, decltype(&cgif_close)> gif{cgif_newgif(&config), cgif_close};
  if (!gif) return failure;

  Ditherer ditherer{palette};
  std::vector<std::uint8_t> indices(static_cast<std::size_t>(canvas.area()));
  for (std::size_t i = 0; i < frames->size(); ++i) {
    to_indices(reel.paint((*frames)[i].time), ditherer, clear, indices.data());
    CGIF_FrameConfig frame{};
    frame.pImageData = indices.data();
    frame.delay = static_cast<std::uint16_t>((*frames)[i].duration);
    frame.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
    if (cgif_addframe(gif.get(), &frame) != CGIF_OK) return failure;
    progress(census_share + (1 - census_share) * share_after(i, frames->size()));
  }
  if (cgif_close(gif.release()) != CGIF_OK) return failure;
  return {};
}

}  // namespace anima::exports
