#pragma once

// How one row of a layer meets the row that it lies on. These are plain loops that a compiler puts
// into vectors, or that go eight pixels at a time past all but the edge of a mask.

#include <anima/shape/fill.hpp>

#include <cstddef>

#include "render/kernels/fill_kernel.hpp"

namespace anima::detail {

/// Copies at least the pixels that a mask does not show in full. `Pixel` is `Rgba` or `Grey`.
template <class Pixel>
void save_masked(const Pixel* pixels, const Grey* mask, int count, Pixel* saved);
/// Mixes those back in, by as much as the mask hides.
template <class Pixel>
void restore_masked(const Pixel* saved, const Grey* mask, int count, Pixel* pixels);

/// Leaves `opacity` of each byte, and takes the rest from `saved`.
void restore_faded(const std::uint8_t* saved, float opacity, std::size_t count,
                   std::uint8_t* bytes);

/// Blends premultiplied pixels by the formulas of CSS.
void blend_row(const Rgba* layer, BlendMode blend, float opacity, int count, Rgba* pixels);

/// Between greys and opaque pixels whose first byte is red. A grey comes back as it was.
void greys_to_colors(const Grey* greys, int count, Rgba* pixels);
void colors_to_greys(const Rgba* pixels, int count, Grey* greys);

}  // namespace anima::detail
