#include <anima/core/geometry.hpp>

#include <cmath>

#include "core/maths.hpp"

namespace anima {

float length(Vec2 v) { return std::sqrt(dot(v, v)); }

Affine Affine::rotate(float degrees) {
  // An angle that is not finite gives a matrix that is not.
  const auto [cosine, sine] = detail::heading_of(degrees) * (1 + degrees * 0);
  return {cosine, sine, -sine, cosine, 0, 0};
}

Affine Affine::inverse() const {
  const float k = 1 / (a * d - b * c);
  return {d * k, -b * k, -c * k, a * k, (c * f - d * e) * k, (b * e - a * f) * k};
}

}  // namespace anima
