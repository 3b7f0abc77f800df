#pragma once

// Powers and angles by series. The C library's cost a microcontroller over 20 KB of code, most of
// it for arguments that the runtime never has.

#include <anima/core/geometry.hpp>

#include <cmath>
#include <numbers>

namespace anima::detail {

/// `exp2`, `exp` and `log2`, for `float` and `double`. A result too small to be a normal number is
/// zero.
template <class Real>
[[nodiscard]] Real two_to_the(Real x);
template <class Real>
[[nodiscard]] Real e_to_the(Real x) {
  return two_to_the(x * std::numbers::log2e_v<Real>);
}
/// Of a finite x that is not negative.
template <class Real>
[[nodiscard]] Real log_two(Real x);

/// The cosine and the sine, exact at right angles. An angle that is not finite counts as zero.
[[nodiscard]] Vec2 heading_of(float degrees);

/// The cosine and the sine of an angle, in doubles.
struct Direction {
  double cosine;
  double sine;
};
[[nodiscard]] Direction direction_of(double degrees);

/// The angle of (x, y) from the x axis, from -180 to 180.
[[nodiscard]] double degrees_of(double x, double y);

/// The most by which `m` lengthens any vector: its larger singular value.
[[nodiscard]] inline float largest_stretch(const Affine& m) {
  const Vec2 turning{m.a + m.d, m.b - m.c};
  const Vec2 mirroring{m.a - m.d, m.b + m.c};
  return (std::sqrt(dot(turning, turning)) + std::sqrt(dot(mirroring, mirroring))) / 2;
}

inline constexpr double degrees_a_radian = 180 / std::numbers::pi;

}  // namespace anima::detail
