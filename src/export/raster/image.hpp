#pragma once

// Pixels in memory, between the painter and the encoders, and the ways to cut and compare them.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace anima::exports {

/// A pixel's bytes, in the order that they lie in memory.
struct Rgba {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 0;
};

[[nodiscard]] constexpr Rgba unpack(std::uint32_t pixel) { return std::bit_cast<Rgba>(pixel); }
[[nodiscard]] constexpr std::uint32_t pack(Rgba color) {
  return std::bit_cast<std::uint32_t>(color);
}

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  friend bool operator==(const Rect&, const Rect&) = default;
};

/// Pixels in straight (not premultiplied) colour, as image files hold them.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels;

  /// Keeps its memory.
  void reset(int new_width, int new_height, std::uint32_t pixel = 0);

  [[nodiscard]] std::span<std::uint32_t> row(int y) {
    return std::span(pixels).subspan(offset(y), static_cast<std::size_t>(width));
  }
  [[nodiscard]] std::span<const std::uint32_t> row(int y) const {
    return std::span(pixels).subspan(offset(y), static_cast<std::size_t>(width));
  }

 private:
  [[nodiscard]] std::size_t offset(int y) const { return std::size_t(y) * std::size_t(width); }
};

/// The least box around the pixels in which two images of one size differ. It is never empty, as
/// no format takes an empty frame: where none differ it is the first pixel.
[[nodiscard]] Rect changed_rect(const Image& before, const Image& after);

/// The same, around the pixels that are not clear.
[[nodiscard]] Rect used_rect(const Image& image);

/// Copies `part` of `from` to (x, y) of `to`. Rows that fall outside `to` are left out.
void copy_rect(const Image& from, Rect part, Image& to, int x, int y);

/// `part` of an image, with `rim` clear pixels around it.
[[nodiscard]] Image cut_out(const Image& from, Rect part, int rim = 0);

/// Gives each clear pixel beside a visible one that pixel's colour, still clear. An engine that
/// filters straight alpha would otherwise mix black into every edge.
void bleed(Image& image);

}  // namespace anima::exports
