#pragma once

// Choosing the few colours that stand for an animation's many, and painting with them.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "export/raster/image.hpp"

namespace anima::exports {

/// How often each colour occurs. Its keys are packed, opaque pixels.
using Census = std::unordered_map<std::uint32_t, std::uint32_t>;

/// Counts every `stride`th pixel from `first`, but for those that are more clear than not.
void count_colors(const Image& image, std::size_t first, std::size_t stride, Census& census);

/// From 1 to `most` colours. When the census has no more than that, they are its own; and a colour
/// that covers much of the picture, such as the background, is always kept exactly.
[[nodiscard]] std::vector<Rgba> choose_palette(const Census& census, std::size_t most);

/// Finds a colour's nearest in a palette of up to 256.
class NearestColor {
 public:
  explicit NearestColor(std::span<const Rgba> palette);

  /// The channels may lie a little outside 0 to 255.
  [[nodiscard]] std::uint8_t operator()(int r, int g, int b) const;

 private:
  struct Entry {
    int r, g, b;
    std::uint8_t index;
  };
  /// By rising green.
  std::vector<Entry> entries_;
};

/// Turns pixels into palette indices. A colour that falls between two entries is mixed from them by
/// an ordered dither, which hides bands and, unlike error diffusion, stands still between frames.
class Ditherer {
 public:
  explicit Ditherer(std::span<const Rgba> palette);

  [[nodiscard]] std::uint8_t index(std::uint32_t pixel, int x, int y);

 private:
  struct Mix {
    std::uint32_t pixel = 0;
    std::uint8_t near = 0;
    std::uint8_t far = 0;
    /// Of `far`, in sixteenths.
    std::uint8_t share = 0;
  };

  [[nodiscard]] Mix mix_for(std::uint32_t pixel) const;

  std::span<const Rgba> palette_;
  NearestColor nearest_;
  std::vector<Mix> cache_;
};

}  // namespace anima::exports
