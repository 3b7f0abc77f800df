#pragma once

// Sums the first n harmonics of a saw, a square or a triangle in the same few steps whatever n is.
// Both `add_wave` kernels use these numbers.
//
// Each sum is the ideal wave less a ripple, which comes from one integral. For an angle a from 0 to
// π/2, with z = m a and h(a) = 1/sin a − 1/a:
//
//   tail = π/2 − ∫₀ᵃ sin(m u)/sin u du ≈ [π/2 − Si(z)] + h(a) cos z / m − h′(a) sin z / m²
//
//   saw       π/2 − a − tail      m = 2n + 1, and a is half the phase from the jump
//   square    (π/2 − tail) / 2    m = 2n, and a is the phase from the nearer jump
//   triangle  (π/2 (π/2 − a) − (cos z − z [π/2 − Si(z)]) / m + h(a) sin z / m²) / 2
//                                 m = 2n, and a is the phase from the nearer corner

#include <array>

namespace anima::detail::sound::fourier_tail {

/// From this m on, the terms that are left out come to less than 2e-5.
inline constexpr int least_order = 32;

/// π/2 − Si(z) = (P(z) cos z + R(z) sin z) / Q(z) within 3.1e-6, by least squares over z from 0 to
/// 410. Highest power first.
inline constexpr std::array<float, 4> p{0.0561504894f, 0.579216938f, 2.12720747f, 1.57079427f};
inline constexpr std::array<float, 3> r{0.0557078328f, 0.596497091f, 1.69732497f};
inline constexpr std::array<float, 5> q{0.0561238196f, 0.580988765f, 2.20414083f, 3.0713313f, 1};

/// h(a) = a H(a²) within 3e-4, and h′(a) as a polynomial in a².
inline constexpr std::array<float, 3> h{0.00326101351f, 0.0179031821f, 0.167121101f};
inline constexpr std::array<float, 3> h_slope{5 * h[0], 3 * h[1], h[2]};

}  // namespace anima::detail::sound::fourier_tail
