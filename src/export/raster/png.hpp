#pragma once

// Encodes a PNG with libpng. Stills, sheets and each frame of an APNG go through here.

#include <anima/core/result.hpp>

#include <cstddef>
#include <functional>

#include "export/output/sink.hpp"
#include "export/raster/image.hpp"
#include "export/raster/painter.hpp"

namespace anima::exports {

/// The most memory that a band takes.
inline constexpr std::size_t band_bytes = std::size_t{64} << 20U;

/// Gives `rows` rows of a picture, from `top` down.
using BandSource = std::function<const Image&(int top, int rows)>;

/// Asks for the picture a band at a time, so that no size needs much memory. The canvas gives the
/// size, and whether there is an alpha channel.
Result<void> write_png(const Canvas& canvas, const BandSource& band, const Sink& sink);

Result<void> write_png(const Canvas& canvas, const DrawList& list, const Sink& sink);

}  // namespace anima::exports
