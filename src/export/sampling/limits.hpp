#pragma once

// What an export may ask for. Anything within these is written in under a gigabyte of memory.

#include <cstdint>

namespace anima::exports {

inline constexpr int max_side = 16'384;
inline constexpr int max_frames = 10'000;
/// Of a sprite sheet.
inline constexpr int max_sockets = 32;
inline constexpr double min_fps = 0.1;
inline constexpr double max_fps = 1'000;

/// In one frame of an animation or a sheet. A still is drawn in bands, and needs no such limit.
inline constexpr std::int64_t max_frame_pixels = 9'000'000;
/// In all the frames of one export.
inline constexpr std::int64_t max_total_pixels = 4'000'000'000;
/// The same for a WebP, whose encoder keeps the whole file in memory.
inline constexpr std::int64_t max_webp_pixels = 700'000'000;
/// Items times samples, in a vector animation or one clip of the gallery.
inline constexpr std::int64_t max_track_samples = 8'000'000;
/// What each sample of a changing fill, and of each point of a changing outline, adds to that
/// count. They follow the memory that Lottie's keys take.
inline constexpr std::int64_t fill_sample_cost = 4;
inline constexpr std::int64_t point_sample_cost = 2;

}  // namespace anima::exports
