#pragma once

// Angles in radians and frame lengths in seconds, for a game's own arithmetic.

namespace anima {

inline constexpr float pi = 3.14159265358979323846f;
inline constexpr float half_pi = pi / 2;
inline constexpr float tau = pi * 2;

/// One frame, in seconds.
inline constexpr float delta_60 = 1.f / 60;
inline constexpr float delta_30 = 1.f / 30;

}  // namespace anima
