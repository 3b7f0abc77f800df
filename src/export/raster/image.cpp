#include "export/raster/image.hpp"

#include <algorithm>

namespace anima::exports {
namespace {

template <class Test>
Rect rect_where(const Image& image, Test holds) {
  int left = image.width;
  int right = 0;
  int top = image.height;
  int bottom = 0;
  for (int y = 0; y < image.height; ++y) {
    const std::size_t row = std::size_t(y) * std::size_t(image.width);
    int first = 0;
    while (first < image.width && !holds(row + std::size_t(first))) ++first;
    if (first == image.width) continue;
    int end = image.width;
    while (!holds(row + std::size_t(end - 1))) --end;
    left = std::min(left, first);
    right = std::max(right, end);
    top = std::min(top, y);
    bottom = y + 1;
  }
  return bottom == 0 ? Rect{0, 0, 1, 1} : Rect{left, top, right - left, bottom - top};
}

Rgba most_opaque_around(const Image& image, int x, int y) {
  Rgba best;
  for (int v = std::max(y - 1, 0); v <= std::min(y + 1, image.height - 1); ++v) {
    for (int u = std::max(x - 1, 0); u <= std::min(x + 1, image.width - 1); ++u) {
      const Rgba color = unpack(image.row(v)[std::size_t(u)]);
      if (color.a > best.a) best = color;
    }
  }
  return best;
}

}  // namespace

void Image::reset(int new_width, int new_height, std::uint32_t pixel) {
  width = new_width;
  height = new_height;
  pixels.assign(offset(height), pixel);
}

Rect changed_rect(const Image& before, const Image& after) {
  return rect_where(after, [&](std::size_t i) { return before.pixels[i] != after.pixels[i]; });
}

Rect used_rect(const Image& image) {
  return rect_where(image, [&](std::size_t i) { return unpack(image.pixels[i]).a != 0; });
}

void copy_rect(const Image& from, Rect part, Image& to, int x, int y) {
  for (int row = std::max(0, -y); row < std::min(part.height, to.height - y); ++row) {
    std::copy_n(from.row(part.y + row).begin() + part.x, part.width, to.row(y + row).begin() + x);
  }
}

Image cut_out(const Image& from, Rect part, int rim) {
  Image cut;
  cut.reset(part.width + 2 * rim, part.height + 2 * rim);
  copy_rect(from, part, cut, rim, rim);
  return cut;
}

void bleed(Image& image) {
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      std::uint32_t& pixel = image.row(y)[std::size_t(x)];
      if (unpack(pixel).a != 0) continue;
      const Rgba near = most_opaque_around(image, x, y);
      pixel = pack({near.r, near.g, near.b, 0});
    }
  }
}

}  // namespace anima::exports
