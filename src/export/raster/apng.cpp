// libpng knows no animation. Each frame is encoded as a PNG of its own, and its image data moved
// into the chunks that APNG adds: acTL, fcTL and fdAT.

#include <zlib.h>

#include <numeric>
#include <string>

#include "export/output/formats.hpp"
#include "export/raster/png.hpp"

namespace anima::exports {
namespace {

constexpr std::size_t signature_size = 8;
/// A chunk's length, type and checksum.
constexpr std::size_t chunk_overhead = 12;

std::string big_endian(std::size_t value, int bytes = 4) {
  std::string text;
  for (int i = bytes - 1; i >= 0; --i) text += static_cast<char>(value >> (8 * i) & 0xffU);
  return text;
}

std::string chunk(std::string_view type, std::string_view data) {
  const std::string body = std::string(type).append(data);
  const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
  return big_endian(data.size()) + body + big_endian(checksum);
}

/// The data of each chunk of one type.
std::string data_of(std::string_view png, std::string_view type) {
  std::string data;
  for (png.remove_prefix(signature_size); !png.empty();) {
    std::size_t size = 0;
    for (const char byte : png.substr(0, 4)) size = size << 8U | static_cast<unsigned char>(byte);
    if (png.substr(4, 4) == type) data += png.substr(8, size);
    png.remove_prefix(size + chunk_overhead);
  }
  return data;
}

/// The frame replaces the pixels in `rect`, alpha too, and stays when the next one comes.
std::string frame_control(std::size_t sequence, Rect rect, int duration) {
  // A delay is a fraction of two 16-bit numbers.
  const int divisor = std::gcd(duration, browser_clock.units_per_second);
  std::string data = big_endian(sequence);
  for (const int field : {rect.width, rect.height, rect.x, rect.y}) {
    data += big_endian(static_cast<std::size_t>(field));
  }
  for (const int field : {duration / divisor, browser_clock.units_per_second / divisor}) {
    data += big_endian(static_cast<std::size_t>(field), 2);
  }
  return chunk("fcTL", data + big_endian(0, 2));
}

Result<std::string> encode(const Image& image, Rect rect, Canvas canvas) {
  canvas.width = rect.width;
  canvas.height = rect.height;
  Image band;
  std::string png;
  const Result<void> written = write_png(
      canvas,
      [&](int top, int rows) -> const Image& {
        band.reset(rect.width, rows);
        copy_rect(image, rect, band, 0, -top);
        return band;
      },
      [&](std::string_view bytes) { return !png.append(bytes).empty(); });
  if (!written) return written.error();
  return png;
}

}  // namespace

Result<void> write_apng(const Shot& shot, const Sink& sink, const Progress& progress) {
  const Result<std::vector<Frame>> frames = timeline(shot.scene, shot.camera.fps, browser_clock);
  if (!frames) return frames.error();
  FrameRenderer renderer{shot};
  Image previous;
  std::size_t sequence = 0;
  for (std::size_t i = 0; i < frames->size(); ++i) {
    const Image& image = renderer.paint((*frames)[i].time);
    const Rect rect =
        i == 0 ? Rect{0, 0, image.width, image.height} : changed_rect(previous, image);
    const Result<std::string> png = encode(image, rect, shot.camera.canvas);
    if (!png) return png.error();

    std::string bytes;
    if (i == 0) {
      bytes = png->substr(0, signature_size) + chunk("IHDR", data_of(*png, "IHDR")) +
              chunk("acTL", big_endian(frames->size()) + big_endian(shot.scene.loops() ? 0 : 1));
    }
    bytes += frame_control(sequence++, rect, (*frames)[i].duration);
    bytes += i == 0 ? chunk("IDAT", data_of(*png, "IDAT"))
                    : chunk("fdAT", big_endian(sequence++) + data_of(*png, "IDAT"));
    if (!sink(bytes)) return write_failed();
    previous = image;
    progress(share_after(i, frames->size()));
  }
  if (!sink(chunk("IEND", ""))) return write_failed();
  return {};
}

}  // namespace anima::exports
