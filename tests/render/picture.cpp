#include "picture.hpp"

#include <cairo.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "shape/outline_access.hpp"
#include "shape/shapes.hpp"

namespace anima::testing {
namespace {

int channel(std::uint32_t pixel, int shift) { return static_cast<int>(pixel >> shift & 255); }

void trace(cairo_t* cairo, const detail::OutlineData& outline) {
  std::uint32_t begin = 0;
  for (const std::uint32_t end : outline.point_ends) {
    cairo_new_sub_path(cairo);
    for (; begin < end; ++begin) {
      cairo_line_to(cairo, outline.points[begin].x, outline.points[begin].y);
    }
    cairo_close_path(cairo);
  }
}

void set_source(cairo_t* cairo, const DrawItem& item, const detail::OutlineData& outline) {
  const Fill& fill = item.fill;
  cairo_pattern_t* pattern =
      fill.gradient == Gradient::radial && fill.count > 1
          ? cairo_pattern_create_radial(0, 0, 0, 0, 0, outline.radius)
          : cairo_pattern_create_linear(0, outline.bounds.max.y, 0, outline.bounds.min.y);
  for (int i = 0; i < fill.count; ++i) {
    const Color& c = fill.colors[i];
    const double offset = i / std::max(fill.count - 1.0, 1.0);
    cairo_pattern_add_color_stop_rgba(pattern, offset, c.r, c.g, c.b, c.a * item.opacity);
  }
  cairo_set_source(cairo, pattern);
  cairo_pattern_destroy(pattern);
}

void paint(const DrawList& list, Picture& picture, int zoom) {
  cairo_surface_t* surface = cairo_image_surface_create_for_data(
      reinterpret_cast<unsigned char*>(picture.pixels.data()), CAIRO_FORMAT_ARGB32, picture.width,
      picture.height, picture.width * 4);
  cairo_t* cairo = cairo_create(surface);
  for (const DrawItem& item : list.items()) {
    const detail::OutlineData& outline = detail::OutlineAccess::data(*item.outline);
    const Affine m = Affine::scale(static_cast<float>(zoom)) * item.matrix;
    const cairo_matrix_t matrix{m.a, m.b, m.c, m.d, m.e, m.f};
    cairo_set_matrix(cairo, &matrix);
    trace(cairo, outline);
    set_source(cairo, item, outline);
    cairo_set_fill_rule(cairo, outline.rule == FillRule::evenodd ? CAIRO_FILL_RULE_EVEN_ODD
                                                                 : CAIRO_FILL_RULE_WINDING);
    cairo_fill(cairo);
  }
  cairo_destroy(cairo);
  cairo_surface_destroy(surface);
}

std::uint32_t average(const Picture& fine, int left, int top, int side) {
  std::uint32_t pixel = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    int sum = side * side / 2;
    for (int i = 0; i < side * side; ++i) {
      sum += channel(fine.at(left + i % side, top + i / side), shift);
    }
    pixel |= static_cast<std::uint32_t>(sum / (side * side)) << shift;
  }
  return pixel;
}

}  // namespace

double Picture::ink() const {
  double sum = 0;
  for (const std::uint32_t pixel : pixels) sum += channel(pixel, 24);
  return sum / 255;
}

Difference difference(const Picture& a, const Picture& b) {
  Difference result;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    if (a.pixels[i] == b.pixels[i]) continue;
    int most = 0;
    for (int shift = 0; shift < 32; shift += 8) {
      most = std::max(most, std::abs(channel(a.pixels[i], shift) - channel(b.pixels[i], shift)));
    }
    result.worst = std::max(result.worst, most);
    result.mean += most / static_cast<double>(a.pixels.size());
  }
  return result;
}

DrawList list_of(std::initializer_list<DrawItem> items) {
  DrawList list;
  for (const DrawItem& item : items) list.add(item);
  return list;
}

Picture drawn(const DrawList& list, Picture ground) {
  Rasterizer().draw(list, ground.surface());
  return ground;
}

Picture drawn_by_cairo(const DrawList& list, Picture ground, int fineness) {
  Picture fine(ground.width * fineness, ground.height * fineness);
  for (int i = 0; i < fine.width * fine.height; ++i) {
    fine.pixels[i] = ground.at(i % fine.width / fineness, i / fine.width / fineness);
  }
  paint(list, fine, fineness);
  for (int i = 0; i < ground.width * ground.height; ++i) {
    ground.pixels[i] =
        average(fine, i % ground.width * fineness, i / ground.width * fineness, fineness);
  }
  return ground;
}

float Dice::between(float low, float high) {
  return low + (high - low) * static_cast<float>(engine_() >> 8) / (1 << 24);
}

Outline Dice::lump() {
  std::vector<Vec2> corners(static_cast<std::size_t>(3 + below(70)));
  const float step = 360.F / static_cast<float>(corners.size());
  float angle = 0;
  for (Vec2& corner : corners) corner = Affine::rotate(angle += step) * Vec2{between(0.4F, 1), 0};
  return Outline::polygon(corners);
}

Outline Dice::scribble(int corners, FillRule rule) {
  std::vector<Vec2> points(static_cast<std::size_t>(corners));
  for (Vec2& point : points) point = {between(-0.7F, 0.7F), between(-0.7F, 0.7F)};
  return Outline::polygon(points, rule);
}

Fill Dice::fill() {
  Fill fill;
  fill.count = static_cast<std::uint8_t>(1 + below(4));
  fill.gradient = below(2) == 0 ? Gradient::linear : Gradient::radial;
  const bool fades = below(3) == 0;
  for (Color& color : fill.colors) {
    color = Color::hex(engine_() & 0xffffff, std::min(between(0, 1.5F), 1.F));
    if (fades) color = {fill.colors[0].r, fill.colors[0].g, fill.colors[0].b, color.a};
  }
  return fill;
}

Affine Dice::matrix(float side, float largest_scale) {
  const Vec2 at{between(-0.1F, 1.1F) * side, between(-0.1F, 1.1F) * side};
  const Vec2 scale{between(0.1F, 1) * largest_scale, between(0.1F, 1) * largest_scale};
  const float mirror = below(2) == 0 ? 1 : -1;
  return Affine::translate(at) * Affine::rotate(between(0, 360)) *
         Affine::scale(scale.x * mirror, scale.y);
}

Jumble::Jumble(unsigned seed, int count, float side) {
  Dice dice(seed);
  outlines.reserve(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i) {
    const FillRule rule = i % 8 < 4 ? FillRule::nonzero : FillRule::evenodd;
    outlines.push_back(i % 4 == 0   ? dice.scribble(9, rule)
                       : i % 4 == 1 ? detail::make_ring(1, 0.4F)
                                    : dice.lump());
    const Affine matrix = dice.matrix(side, i % 3 == 0 ? side : side / 6);
    list.add({&outlines.back(), matrix, dice.fill(), dice.between(0.3F, 1)});
  }
}

}  // namespace anima::testing
