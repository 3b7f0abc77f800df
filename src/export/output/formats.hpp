#pragma once

// The formats that `anima render` writes: for each extension its encoders, clock and limits.

#include <anima/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "export/output/sink.hpp"
#include "export/sampling/shot.hpp"

namespace anima::exports {

using ShotWriter = Result<void> (*)(const Shot& shot, const Sink& sink, const Progress& progress);

Result<void> write_still_png(const Shot& shot, const Sink& sink, const Progress& progress);
Result<void> write_gif(const Shot& shot, const Sink& sink, const Progress& progress);
Result<void> write_apng(const Shot& shot, const Sink& sink, const Progress& progress);
Result<void> write_webp(const Shot& shot, const Sink& sink, const Progress& progress);
Result<void> write_still_svg(const Shot& shot, const Sink& sink, const Progress& progress);
Result<void> write_animated_svg(const Shot& shot, const Sink& sink, const Progress& progress);
Result<void> write_lottie(const Shot& shot, const Sink& sink, const Progress& progress);

/// Players slow down a delay of under two centiseconds, so a GIF stops at 50 frames a second.
inline constexpr Clock gif_clock{.units_per_second = 100, .shortest = 2};

/// Browsers cut a delay to whole milliseconds, and show one of 10 or less for 100. So an APNG or a
/// WebP stops at 90 frames a second.
inline constexpr Clock browser_clock{.units_per_second = 1'000, .shortest = 11};

struct Format {
  std::string_view extension;
  /// Either may be null.
  ShotWriter still = nullptr;
  ShotWriter moving = nullptr;
  bool vector = false;
  Clock clock{};
  Color default_background = no_ground;
  int max_side = 0;
  /// In all of an animation's frames.
  std::int64_t max_pixels = 0;
  /// The working memory that each pixel of a frame takes.
  int bytes_per_pixel = 0;
};

[[nodiscard]] std::span<const Format> formats();

/// Refuses, before any work is done, a shot that is past a limit. Otherwise it gives a bound on the
/// memory that writing it takes.
[[nodiscard]] Result<std::size_t> admit(const Format& format, const Shot& shot, bool moving);

/// The limits on an animation of so many frames in pixels.
Result<void> admit_frames(const Canvas& canvas, std::size_t frames, std::int64_t max_pixels);

}  // namespace anima::exports
