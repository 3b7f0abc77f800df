#include <cgif.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "export/output/formats.hpp"
#include "export/raster/palette.hpp"

namespace anima::exports {
namespace {

/// One index is left over: for clear pixels, or else for those that a frame leaves as they were.
constexpr std::size_t palette_size = 255;
constexpr std::size_t census_pixels = 500'000;
/// The share of the work that the census takes.
constexpr double census_share = 0.2;

/// One palette for the whole clip, so that nothing flickers and a frame stores only what changed.
std::vector<Rgba> palette_of(FrameRenderer& renderer, std::span<const Frame> frames,
                             const Canvas& canvas, const Progress& progress) {
  const std::size_t pixels = frames.size() * static_cast<std::size_t>(canvas.area());
  const std::size_t stride = pixels / census_pixels | 1U;
  Census census;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    count_colors(renderer.paint(frames[i].time), i % stride, stride, census);
    progress(census_share * share_after(i, frames.size()));
  }
  return choose_palette(census, palette_size);
}

/// A change of one level in a dark pixel, or two in a bright one, cannot be seen.
bool looks_the_same(Rgba a, Rgba b) {
  const int unseen = a.g < 96 ? 1 : 2;
  return std::abs(a.r - b.r) <= unseen && std::abs(a.g - b.g) <= unseen &&
         std::abs(a.b - b.b) <= unseen;
}

/// Turns frames into indices, of which 0 is clear and the palette's follow.
class Indexer {
 public:
  Indexer(std::span<const Rgba> palette, const Canvas& canvas)
      : ditherer_(palette),
        ground_(Painter{{1, 1, canvas.background, canvas.one_bit}}.paint({}).pixels[0]),
        indices_(static_cast<std::size_t>(canvas.area())),
        shown_(indices_.size()),
        sources_(indices_.size()) {}

  /// What is more clear than not is left clear.
  std::uint8_t* whole(const Image& image) {
    std::size_t i = 0;
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x, ++i) {
        const std::uint32_t pixel = image.pixels[i];
        indices_[i] = unpack(pixel).a < 128 ? 0 : ditherer_.index(pixel, x, y) + 1;
      }
    }
    shown_ = indices_;
    sources_ = image.pixels;
    return indices_.data();
  }

  /// What already looks right is left clear. Bare ground is always put right, so that not even a
  /// faint trail stays on it.
  std::uint8_t* changes(const Image& image) {
    std::ranges::fill(indices_, 0);
    auto source = sources_.begin();
    for (int y = 0; y < image.height; ++y) {
      const std::span<const std::uint32_t> row = image.row(y);
      for (std::size_t x = 0; x < row.size(); ++x, ++source) {
        if (row[x] == *source) continue;
        if (row[x] != ground_ && looks_the_same(unpack(row[x]), unpack(*source))) continue;
        *source = row[x];
        const auto i = static_cast<std::size_t>(source - sources_.begin());
        const auto index = static_cast<std::uint8_t>(ditherer_.index(row[x], int(x), y) + 1);
        if (index != shown_[i]) indices_[i] = shown_[i] = index;
      }
    }
    return indices_.data();
  }

 private:
  Ditherer ditherer_;
  std::uint32_t ground_;
  std::vector<std::uint8_t> indices_;
  /// For each pixel: the index that a player now shows, and the colour that it was chosen for.
  std::vector<std::uint8_t> shown_;
  std::vector<std::uint32_t> sources_;
};

int write_bytes(void* sink, const std::uint8_t* bytes, std::size_t size) {
  return (*static_cast<Sink*>(sink))({reinterpret_cast<const char*>(bytes), size}) ? 0 : -1;
}

}  // namespace

Result<void> write_gif(const Shot& shot, const Sink& sink, const Progress& progress) {
  const Result<std::vector<Frame>> frames = timeline(shot.scene, shot.camera.fps, gif_clock);
  if (!frames) return frames.error();
  const Canvas& canvas = shot.camera.canvas;
  const bool clear = canvas.background.a < 0.5f;
  FrameRenderer renderer{shot};
  const std::vector<Rgba> palette = palette_of(renderer, *frames, canvas, progress);
  std::vector<std::uint8_t> table(3);
  for (const Rgba color : palette) table.insert(table.end(), {color.r, color.g, color.b});

  Sink output = sink;
  CGIF_Config config{};
  config.pGlobalPalette = table.data();
  config.numGlobalPaletteEntries = static_cast<std::uint16_t>(table.size() / 3);
  config.attrFlags = CGIF_ATTR_IS_ANIMATED | (shot.scene.loops() ? 0 : CGIF_ATTR_NO_LOOP) |
                     (clear ? CGIF_ATTR_HAS_TRANSPARENCY : 0);
  config.width = static_cast<std::uint16_t>(canvas.width);
  config.height = static_cast<std::uint16_t>(canvas.height);
  config.pWriteFn = write_bytes;
  config.pContext = &output;
  const Error failure{"the GIF encoder failed"};
  std::unique_ptr<CGIF, decltype(&cgif_close)> gif{cgif_newgif(&config), cgif_close};
  if (!gif) return failure;

  Indexer indexer{palette, canvas};
  for (std::size_t i = 0; i < frames->size(); ++i) {
    const Image& image = renderer.paint((*frames)[i].time);
    const bool whole = clear || i == 0;
    CGIF_FrameConfig frame{};
    frame.pImageData = whole ? indexer.whole(image) : indexer.changes(image);
    frame.attrFlags = whole ? 0 : CGIF_FRAME_ATTR_HAS_SET_TRANS;
    frame.delay = static_cast<std::uint16_t>((*frames)[i].duration);
    frame.genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW;
    if (cgif_addframe(gif.get(), &frame) != CGIF_OK) return failure;
    progress(census_share + (1 - census_share) * share_after(i, frames->size()));
  }
  if (cgif_close(gif.release()) != CGIF_OK) return failure;
  return {};
}

}  // namespace anima::exports
