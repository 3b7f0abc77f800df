#include <anima/core/constants.hpp>
#include <anima/core/geometry.hpp>

#include <cmath>

namespace anima {

float length(Vec2 v) { return std::sqrt(dot(v, v)); }

Affine Affine::rotate(float degrees) {
  const float radians = std::fmod(degrees, 360.f) * (pi / 180);
  const float sine = std::sin(radians);
  const float cosine = std::cos(radians);
  return {cosine, sine, -sine, cosine, 0, 0};
}

Affine Affine::inverse() const {
  const float k = 1 / (a * d - b * c);
  return {d * k, -b * k, -c * k, a * k, (c * f - d * e) * k, (b * e - a * f) * k};
}

}  // namespace anima
