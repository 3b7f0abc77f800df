// Björn Ottosson's Oklab. As in CSS, colours are weighted by their alpha while they are mixed, and
// a result outside sRGB is not clamped.

#include <anima/motion/detail/numbers.hpp>

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"

namespace anima::detail::motion {
namespace {

using Triple = std::array<double, 3>;

constexpr Triple cones_from_light[] = {{0.4122214708, 0.5363325363, 0.0514459929},
                                       {0.2119034982, 0.6806995451, 0.1073969566},
                                       {0.0883024619, 0.2817188376, 0.6299787005}};
constexpr Triple light_from_cones[] = {{4.0767416621, -3.3077115913, 0.2309699292},
                                       {-1.2684380046, 2.6097574011, -0.3413193965},
                                       {-0.0041960863, -0.7034186147, 1.7076147010}};
constexpr Triple lab_from_roots[] = {{0.2104542553, 0.7936177850, -0.0040720468},
                                     {1.9779984951, -2.4285922050, 0.4505937099},
                                     {0.0259040371, 0.7827717662, -0.8086757660}};
constexpr Triple roots_from_lab[] = {{1, 0.3963377774, 0.2158037573},
                                     {1, -0.1055613458, -0.0638541728},
                                     {1, -0.0894841775, -1.2914855480}};

/// Added to alpha, so that a clear colour keeps its hue.
constexpr double least_weight = 1e-7;

double weigh(const Triple& row, const double* column) {
  return row[0] * column[0] + row[1] * column[1] + row[2] * column[2];
}

/// In floats, which are what a small device has, and are all that a `Color` can hold.
double signed_power(double base, float exponent) {
  return std::copysign(two_to_the(exponent * log_two(nearest_number<float>(std::abs(base)))), base);
}

double light_of(double encoded) {
  if (std::abs(encoded) <= 0.04045) return encoded / 12.92;
  return signed_power((encoded + std::copysign(0.055, encoded)) / 1.055, 2.4f);
}

double encoded_of(double light) {
  if (std::abs(light) <= 0.0031308) return light * 12.92;
  return 1.055 * signed_power(light, 1 / 2.4f) - std::copysign(0.055, light);
}

}  // namespace

void enter_oklab(double* channels) {
  if (!std::isfinite(channels[0] + channels[1] + channels[2])) return;
  const Triple light{light_of(channels[0]), light_of(channels[1]), light_of(channels[2])};
  Triple roots{};
  for (int i = 0; i < 3; ++i) {
    roots[i] = signed_power(weigh(cones_from_light[i], light.data()), 1 / 3.f);
  }
  const double weight = channels[3] + least_weight;
  for (int i = 0; i < 3; ++i) channels[i] = weigh(lab_from_roots[i], roots.data()) * weight;
}

double leave_oklab(const double* lab, int channel) {
  if (channel == 3) return std::clamp(lab[3], 0.0, 1.0);
  const double weight = lab[3] + least_weight;
  if (weight == 0) return 0;
  Triple cones{};
  for (int i = 0; i < 3; ++i) {
    const double root = weigh(roots_from_lab[i], lab) / weight;
    cones[i] = root * root * root;
  }
  return encoded_of(weigh(light_from_cones[channel], cones.data()));
}

}  // namespace anima::detail::motion
