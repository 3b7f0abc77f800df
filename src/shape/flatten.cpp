#include "shape/flatten.hpp"

#include <cmath>

namespace anima::detail {

int pieces_for(const Cubic& curve, float tolerance) {
  constexpr float most = 1024;
  const float bulge = curve.bulge();
  if (!(bulge > 0 && bulge > tolerance)) return 1;
  const float wanted = std::ceil(std::sqrt(bulge / tolerance));
  return static_cast<int>(wanted >= 1 && wanted < most ? wanted : most);
}

void append_pieces(const Cubic& curve, int pieces, std::vector<Vec2>& points) {
  points.push_back(curve.start);
  const float step = 1 / static_cast<float>(pieces);
  for (int i = 1; i < pieces; ++i) points.push_back(curve.at(static_cast<float>(i) * step));
}

void flatten(const OutlineData& outline, float tolerance, std::vector<Vec2>& points,
             std::vector<std::uint32_t>& ends) {
  points.clear();
  ends.clear();
  for_each_contour(outline.curves, outline.curve_ends, [&](std::span<const Vec2> contour) {
    for (std::size_t i = 0; i < contour.size() / 3; ++i) {
      const Cubic curve = cubic_of(contour, i);
      append_pieces(curve, pieces_for(curve, tolerance), points);
    }
    ends.push_back(static_cast<std::uint32_t>(points.size()));
  });
}

}  // namespace anima::detail
