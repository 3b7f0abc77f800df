#include "asset/import/svg/geometry.hpp"

#include <algorithm>

#include "asset/import/svg/parse/values.hpp"
#include "shape/path_data.hpp"

namespace anima::detail::art::svg {
namespace {

/// What `PathDataReader` draws with.
class ContourPen {
 public:
  void move_to(Vec2 point) { contours.push_back({{{point}}}); }
  void line_to(Vec2 point) { cubic_to(open_contour().vertices.back().point, point, point); }

  void cubic_to(Vec2 leave, Vec2 arrive, Vec2 point) {
    open_contour().append({{}, leave, arrive, point});
    ++curves_;
  }

  void close() {
    std::vector<Vertex>& vertices = contours.back().vertices;
    if (std::exchange(contours.back().closed, true) || vertices.size() < 2) return;
    if (!is_closed(vertices.front().point, vertices.end()[-2].point, vertices.back().point)) return;
    const bool has_handle = vertices.back().in != vertices.back().point;
    if (has_handle) vertices.front().in = vertices.back().in;
    vertices.pop_back();
  }

  [[nodiscard]] std::size_t curve_count() const { return curves_ + contours.size(); }

  Contours contours;

 private:
  Contour& open_contour() {
    if (contours.back().closed) move_to(contours.back().vertices.front().point);
    return contours.back();
  }

  std::size_t curves_ = 0;
};

Geometry path_of(std::string_view data) {
  if (data.empty() || data == "none") return {};
  ContourPen pen;
  Geometry geometry{.broken = !PathDataReader(data).read(pen)};
  if (pen.curve_count() > max_outline_points) {
    throw Refusal{PathDataReader::too_many_points().message()};
  }
  geometry.contours = std::move(pen.contours);
  std::erase_if(geometry.contours, [](const Contour& each) { return each.curve_count() == 0; });
  if (geometry.broken) return geometry;
  for (const char c : data) {
    if (!is_space(c) || !geometry.data.ends_with(' ')) geometry.data += is_space(c) ? ' ' : c;
  }
  return geometry;
}

Geometry polyline_of(const std::vector<float>& numbers, bool closed) {
  if (numbers.size() < 4) return {};
  if (numbers.size() / 2 > max_outline_points) {
    throw Refusal{PathDataReader::too_many_points().message()};
  }
  ContourPen pen;
  pen.move_to({numbers[0], numbers[1]});
  for (std::size_t i = 3; i < numbers.size(); i += 2) pen.line_to({numbers[i - 1], numbers[i]});
  if (closed) pen.close();
  return {std::move(pen.contours)};
}

/// Of the two radii, one that is not given is as the other.
Vec2 radii_of(const Element& element, const Style& style) {
  const float x = style.across(element["rx"]).value_or(-1);
  const float y = style.down(element["ry"]).value_or(-1);
  return {std::max(x < 0 ? y : x, 0.f), std::max(y < 0 ? x : y, 0.f)};
}

}  // namespace

bool is_shape(std::string_view tag) {
  return tag == "path" || tag == "rect" || tag == "circle" || tag == "ellipse" || tag == "line" ||
         tag == "polyline" || tag == "polygon";
}

Geometry geometry_of(const Element& element, const Style& style) {
  const auto point = [&](std::string_view x, std::string_view y) {
    return Vec2{style.across(element[x]).value_or(0), style.down(element[y]).value_or(0)};
  };
  const std::string_view tag = element.tag;
  if (tag == "path") return path_of(element["d"]);
  if (tag.starts_with("poly")) return polyline_of(numbers_in(element["points"]), tag == "polygon");
  if (tag == "line") return {{Contour{{{point("x1", "y1")}, {point("x2", "y2")}}}}};
  Vec2 radii = radii_of(element, style);
  Geometry geometry;
  if (tag == "rect") {
    const Vec2 size = point("width", "height");
    if (!(size.x > 0 && size.y > 0)) return {};
    radii = {std::min(radii.x, size.x / 2), std::min(radii.y, size.y / 2)};
    geometry.contours = {rectangle({point("x", "y"), point("x", "y") + size}, radii)};
    if (radii.x == radii.y) geometry.plain = BoxShape{size.x, size.y, radii.x};
    return geometry;
  }
  if (tag == "circle") radii.x = radii.y = style.length(element["r"]).value_or(0);
  if (!(radii.x > 0 && radii.y > 0)) return {};
  geometry.contours = {ellipse(point("cx", "cy"), radii)};
  if (radii.x == radii.y) geometry.plain = OrbShape{radii.x};
  return geometry;
}

}  // namespace anima::detail::art::svg
