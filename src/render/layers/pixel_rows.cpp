#include "render/layers/pixel_rows.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "core/spans.hpp"

namespace anima::detail {
namespace {

using Byte = std::uint8_t;
/// Every product here fits, which lets a compiler put twice as many in a vector.
using Short = std::uint16_t;

constexpr int run = 8;
constexpr std::uint64_t all_shown = ~std::uint64_t{0};

std::uint64_t run_at(const Grey* mask) {
  std::uint64_t levels = 0;
  std::memcpy(&levels, mask, sizeof levels);
  return levels;
}

/// Out of 256.
Short weight_of(float opacity) { return static_cast<Short>(round_to(opacity * 256, 1)); }

/// Moves every byte from `from` toward `to` by a mask's level, two bytes at a time.
std::uint32_t mixed(std::uint32_t from, std::uint32_t to, std::uint32_t level) {
  constexpr std::uint32_t even = 0x00ff00ff;
  const std::uint32_t weight = level + level / 128;
  const auto pair = [&](std::uint32_t a, std::uint32_t b) {
    return (a & even) * (256 - weight) + (b & even) * weight + 0x00800080;
  };
  return (pair(from, to) >> 8 & even) | (pair(from >> 8, to >> 8) & ~even);
}

/// The product of two levels of 255, rounded.
Short times(Short a, Short b) {
  const auto product = static_cast<Short>(a * b + 128);
  return static_cast<Short>(product + (product >> 8)) >> 8;
}

/// So many pixels are blended together, or passed over if all are clear.
constexpr int blend_run = 8;
using BlendRun = std::array<Rgba, blend_run>;
using BlendBytes = std::array<Byte, sizeof(BlendRun)>;

/// Each pixel's alpha, which is its last byte, in all four.
BlendBytes alphas_of(const BlendBytes& bytes) {
  constexpr int shift = std::endian::native == std::endian::little ? 24 : 0;
  auto pixels = bit_cast<BlendRun>(bytes);
  for (Rgba& pixel : pixels) {
    pixel = pixel >> shift & 255;
    pixel |= pixel << 8;
    pixel |= pixel << 16;
  }
  return bit_cast<BlendBytes>(pixels);
}

/// `mix(source, behind, source's alpha, alpha behind)` gives each channel, and alpha too.
template <class Mix>
void blend_whole_runs(const Rgba* layer, Short weight, int count, Rgba* pixels, Mix mix) {
  for (int x = 0; x < count; x += blend_run) {
    Rgba any = 0;
    for (int i = 0; i < blend_run; ++i) any |= layer[x + i];
    if (any == 0) continue;
    BlendBytes source;
    BlendBytes behind;
    std::memcpy(source.data(), layer + x, source.size());
    std::memcpy(behind.data(), pixels + x, behind.size());
    for (Byte& byte : source)
      byte = static_cast<Byte>(static_cast<Short>(byte * weight + 128) >> 8);
    const BlendBytes source_alpha = alphas_of(source);
    const BlendBytes behind_alpha = alphas_of(behind);
    for (std::size_t i = 0; i < behind.size(); ++i) {
      const auto level =
          static_cast<std::int16_t>(mix(source[i], behind[i], source_alpha[i], behind_alpha[i]));
      behind[i] = static_cast<Byte>(std::min<std::int16_t>(level, 255));
    }
    std::memcpy(pixels + x, behind.data(), behind.size());
  }
}

template <class Mix>
void blend_pixels(const Rgba* layer, Short weight, int count, Rgba* pixels, Mix mix) {
  const int whole = count / blend_run * blend_run;
  blend_whole_runs(layer, weight, whole, pixels, mix);
  BlendRun source{};
  BlendRun behind{};
  std::copy(layer + whole, layer + count, source.begin());
  std::copy(pixels + whole, pixels + count, behind.begin());
  blend_whole_runs(source.data(), weight, blend_run, behind.data(), mix);
  std::copy_n(behind.begin(), count - whole, pixels + whole);
}

}  // namespace

template <class Pixel>
void save_masked(const Pixel* pixels, const Grey* mask, int count, Pixel* saved) {
  int x = 0;
  for (; x + run <= count; x += run) {
    if (run_at(mask + x) != all_shown) std::memcpy(saved + x, pixels + x, run * sizeof(Pixel));
  }
  std::copy(pixels + x, pixels + count, saved + x);
}

template <class Pixel>
void restore_masked(const Pixel* saved, const Grey* mask, int count, Pixel* pixels) {
  const auto mix = [&](int begin, int end) {
    for (int x = begin; x < end; ++x) {
      pixels[x] = static_cast<Pixel>(mixed(saved[x], pixels[x], mask[x]));
    }
  };
  int x = 0;
  for (; x + run <= count; x += run) {
    const std::uint64_t levels = run_at(mask + x);
    if (levels == 0) {
      std::memcpy(pixels + x, saved + x, run * sizeof(Pixel));
    } else if (levels != all_shown) {
      mix(x, x + run);
    }
  }
  mix(x, count);
}

template void save_masked(const Rgba*, const Grey*, int, Rgba*);
template void save_masked(const Grey*, const Grey*, int, Grey*);
template void restore_masked(const Rgba*, const Grey*, int, Rgba*);
template void restore_masked(const Grey*, const Grey*, int, Grey*);

void restore_faded(const Byte* saved, float opacity, std::size_t count, Byte* bytes) {
  const Short weight = weight_of(opacity);
  const auto rest = static_cast<Short>(256 - weight);
  for (std::size_t i = 0; i < count; ++i) {
    bytes[i] =
        static_cast<Byte>(static_cast<Short>(saved[i] * rest + bytes[i] * weight + 128) >> 8);
  }
}

void blend_row(const Rgba* layer, BlendMode blend, float opacity, int count, Rgba* pixels) {
  const auto by = [&](auto mix) { blend_pixels(layer, weight_of(opacity), count, pixels, mix); };
  switch (blend) {
    case BlendMode::add:
      return by([](Short s, Short d, Short, Short) -> Short { return s + d; });
    case BlendMode::screen:
      return by([](Short s, Short d, Short, Short) -> Short { return s + d - times(s, d); });
    case BlendMode::multiply:
      return by([](Short s, Short d, Short sa, Short da) -> Short {
        return times(s, 255 - da) + times(d, std::min<Short>(255 - sa + s, 255));
      });
    default:
      return by([](Short s, Short d, Short sa, Short) -> Short { return s + times(d, 255 - sa); });
  }
}

void greys_to_colors(const Grey* greys, int count, Rgba* pixels) {
  for (int x = 0; x < count; ++x) {
    const std::array<Byte, 4> bytes{greys[x], greys[x], greys[x], 255};
    std::memcpy(pixels + x, bytes.data(), bytes.size());
  }
}

// Rec. 709's weights, out of 256.
void colors_to_greys(const Rgba* pixels, int count, Grey* greys) {
  const auto* bytes = reinterpret_cast<const Byte*>(pixels);
  for (int x = 0; x < count; ++x, bytes += 4) {
    greys[x] = static_cast<Grey>((54 * bytes[0] + 183 * bytes[1] + 19 * bytes[2] + 128) >> 8);
  }
}

}  // namespace anima::detail
