#include "export/raster/png.hpp"

#include <png.h>

#include <algorithm>
#include <new>
#include <stdexcept>
#include <string>

namespace anima::exports {
namespace {

/// libpng lets its error handler leave by any means but returning.
struct PngError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Encoder {
 public:
  explicit Encoder(const Sink& sink) : sink_(sink) {
    png_ = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, nullptr);
    info_ = png_create_info_struct(png_);
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_write_fn(png_, this, write, [](png_structp) {});
  }
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  ~Encoder() { png_destroy_write_struct(&png_, &info_); }

  void begin(const Canvas& canvas) {
    png_set_IHDR(png_, info_, png_uint_32(canvas.width), png_uint_32(canvas.height), 8,
                 canvas.opaque() ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_compression_buffer_size(png_, 1U << 16U);
    // Dither repeats, which deflate finds by itself; smooth shapes are told by their neighbours.
    png_set_filter(png_, 0, canvas.one_bit ? PNG_FILTER_NONE : PNG_FILTER_SUB | PNG_FILTER_UP);
    // A poster would take minutes at zlib's usual effort.
    if (canvas.area() > 20'000'000) png_set_compression_level(png_, 2);
    png_write_info(png_, info_);
    if (canvas.opaque()) png_set_filler(png_, 0, PNG_FILLER_AFTER);
  }

  void add(const Image& band) {
    for (int y = 0; y < band.height; ++y) {
      png_write_row(png_, reinterpret_cast<png_const_bytep>(band.row(y).data()));
    }
  }

  void end() { png_write_end(png_, nullptr); }

 private:
  [[noreturn]] static void fail(png_structp /*png*/, png_const_charp why) { throw PngError(why); }

  static void write(png_structp png, png_bytep bytes, std::size_t size) {
    const Sink& sink = static_cast<Encoder*>(png_get_io_ptr(png))->sink_;
    if (!sink({reinterpret_cast<const char*>(bytes), size})) fail(png, "the write failed");
  }

  const Sink& sink_;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
};

/// A multiple of any dither pattern's height.
int band_rows(int width) { return static_cast<int>(band_bytes / sizeof(Rgba)) / width / 64 * 64; }

}  // namespace

Result<void> write_png(const Canvas& canvas, const BandSource& band, const Sink& sink) {
  try {
    Encoder encoder{sink};
    encoder.begin(canvas);
    const int rows = band_rows(canvas.width);
    for (int top = 0; top < canvas.height; top += rows) {
      encoder.add(band(top, std::min(rows, canvas.height - top)));
    }
    encoder.end();
    return {};
  } catch (const PngError& error) {
    return Error(std::string("cannot encode a PNG: ") + error.what());
  }
}

Result<void> write_png(const Canvas& canvas, const DrawList& list, const Sink& sink) {
  Painter painter{canvas};
  return write_png(
      canvas,
      [&](int top, int rows) -> const Image& { return painter.paint_rows(list, top, rows); }, sink);
}

}  // namespace anima::exports
