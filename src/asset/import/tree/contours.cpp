#include "asset/import/tree/contours.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace anima::detail::art {

Cubic Contour::curve(std::size_t index) const {
  const Vertex& from = vertices[index];
  const Vertex& to = vertices[index + 1 < vertices.size() ? index + 1 : 0];
  return {from.point, from.out, to.in, to.point};
}

void Contour::append(const Cubic& curve) {
  if (vertices.empty()) vertices.push_back({curve.start});
  vertices.back().out = curve.leave;
  vertices.push_back({curve.end, curve.arrive});
}

bool Box::holds(const Box& inner) const {
  return inner.empty() || (inner.min.x >= min.x && inner.min.y >= min.y && inner.max.x <= max.x &&
                           inner.max.y <= max.y);
}

Box Box::grown(float margin) const {
  return empty() ? *this : Box{min - Vec2{margin, margin}, max + Vec2{margin, margin}};
}

Box Box::under(const Affine& matrix) const {
  Box box;
  if (empty()) return box;
  for (const Vec2 corner : corners()) box.add(matrix * corner);
  return box;
}

void Box::add(Vec2 point) {
  min = {std::min(min.x, point.x), std::min(min.y, point.y)};
  max = {std::max(max.x, point.x), std::max(max.y, point.y)};
}

void Box::add(const Box& other) {
  if (other.empty()) return;
  add(other.min);
  add(other.max);
}

float mean_scale(const Affine& m) {
  return static_cast<float>(std::sqrt(std::abs(double{m.a} * m.d - double{m.b} * m.c)));
}

bool is_invertible(const Affine& m) {
  return mean_scale(m) > 1e-12f && std::abs(m.a) + std::abs(m.b) + std::abs(m.c) + std::abs(m.d) +
                                           std::abs(m.e) + std::abs(m.f) <
                                       1e15f;
}

bool keeps_circles(const Affine& m) {
  const float turned = std::hypot(m.a - m.d, m.b + m.c);
  const float mirrored = std::hypot(m.a + m.d, m.b - m.c);
  return std::min(turned, mirrored) <= 2e-4f * std::max(turned, mirrored);
}

bool is_upright_rectangle(const Contours& contours) {
  if (contours.size() != 1 || contours[0].vertices.size() != 4) return false;
  for (std::size_t i = 0; i < 4; ++i) {
    const Cubic side = contours[0].curve(i);
    const Vec2 across = contours[0].curve((i + 1) % 4).end - side.start;
    const bool is_level = side.start.x == side.end.x || side.start.y == side.end.y;
    if (!side.straight() || !is_level || across.x == 0 || across.y == 0) return false;
  }
  return true;
}

Box box_of(const Contours& contours) {
  Box box;
  for (const Contour& contour : contours) {
    for (const Vertex& vertex : contour.vertices) box.add(vertex.point);
    for (std::size_t i = 0; i < contour.curve_count(); ++i) {
      const Cubic curve = contour.curve(i);
      if (curve.straight()) continue;
      widen(curve, &Vec2::x, box.min.x, box.max.x);
      widen(curve, &Vec2::y, box.min.y, box.max.y);
    }
  }
  return box;
}

std::size_t count_vertices(const Contours& contours) {
  std::size_t count = 0;
  for (const Contour& contour : contours) count += contour.vertices.size();
  return count;
}

void transform(Contours& contours, const Affine& matrix) {
  for (Contour& contour : contours) {
    for (Vertex& vertex : contour.vertices) {
      vertex = {matrix * vertex.point, matrix * vertex.in, matrix * vertex.out};
    }
  }
}

Contour rectangle(const Box& box, Vec2 radii) {
  const std::array<Vec2, 4> corners = box.corners();
  Contour contour{.closed = true};
  if (!(radii.x > 0 && radii.y > 0)) {
    for (const Vec2 corner : corners) contour.vertices.push_back({corner});
    return contour;
  }
  const std::array<Vec2, 4> steps{Vec2{radii.x, 0}, {0, radii.y}, {-radii.x, 0}, {0, -radii.y}};
  for (std::size_t side = 0; side < 4; ++side) {
    const Vec2 step = steps[side];
    const Vec2 start = corners[side] + step;
    const Vec2 end = corners[(side + 1) % 4] - step;
    contour.vertices.push_back({start, start - step * circle_handle, start});
    contour.vertices.push_back({end, end, end + step * circle_handle});
  }
  return contour;
}

Contour ellipse(Vec2 centre, Vec2 radii) {
  const std::array<Vec2, 4> spokes{Vec2{radii.x, 0}, {0, radii.y}, {-radii.x, 0}, {0, -radii.y}};
  Contour contour{.closed = true};
  for (std::size_t i = 0; i < 4; ++i) {
    const Vec2 point = centre + spokes[i];
    const Vec2 handle = spokes[(i + 1) % 4] * circle_handle;
    contour.vertices.push_back({point, point - handle, point + handle});
  }
  return contour;
}

std::string path_data(const Contours& contours, int decimals, bool every_side) {
  std::string data;
  const auto put = [&](char before, Vec2 point) {
    data += before;
    data += short_number(point.x, decimals);
    data += ' ';
    data += short_number(point.y, decimals);
  };
  for (const Contour& contour : contours) {
    if (contour.curve_count() == 0) continue;
    put('M', contour.vertices.front().point);
    for (std::size_t i = 0; i < contour.curve_count(); ++i) {
      const Cubic curve = contour.curve(i);
      if (!curve.straight()) {
        put('C', curve.leave);
        put(' ', curve.arrive);
        put(' ', curve.end);
      } else if (every_side || !contour.closed || i + 1 < contour.curve_count()) {
        put('L', curve.end);
      }
    }
    if (contour.closed) data += 'Z';
  }
  return data;
}

std::string short_number(double value, int decimals) {
  value = std::isnan(value) ? 0 : std::clamp(value, -1e6, 1e6);
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                  std::chars_format::fixed, std::clamp(decimals, 0, 12))
                        .ptr;
  std::string_view text{digits.data(), end};
  if (decimals > 0) {
    while (text.back() == '0') text.remove_suffix(1);
    if (text.back() == '.') text.remove_suffix(1);
  }
  return text == "-0" ? "0" : std::string(text);
}

int decimals_for(double tolerance) {
  if (!(tolerance > 1e-9)) return 9;
  return static_cast<int>(std::clamp(std::ceil(-std::log10(tolerance / 5)), 0.0, 9.0));
}

}  // namespace anima::detail::art
