// AGG at its quickest for filled areas: premultiplied pixels, no gamma table, packed scanlines,
// clipping in the rasteriser, and every object kept from shape to shape.

#include <agg_curves.h>
#include <agg_pixfmt_rgba.h>
#include <agg_rasterizer_scanline_aa_nogamma.h>
#include <agg_renderer_base.h>
#include <agg_renderer_scanline.h>
#include <agg_scanline_p.h>

#include <memory>

#include "rivals.hpp"

namespace anima::bench {
namespace {

class AggPainter {
 public:
  explicit AggPainter(const Surface& surface)
      : buffer_(reinterpret_cast<agg::int8u*>(surface.pixels), surface.width, surface.height,
                surface.width * 4) {
    rasterizer_.clip_box(0, 0, surface.width, surface.height);
  }

  void draw(const DrawItem& item, Edge edge) {
    rasterizer_.reset();
    const bool odd = item.outline->rule() == FillRule::evenodd;
    rasterizer_.filling_rule(odd ? agg::fill_even_odd : agg::fill_non_zero);
    const auto add = [&](Vec2 point, unsigned command) {
      const Vec2 p = item.matrix * point;
      rasterizer_.add_vertex(p.x, p.y, command);
    };
    trace(
        *item.outline, edge, [&](Vec2 p) { add(p, agg::path_cmd_move_to); },
        [&](Vec2 p) { add(p, agg::path_cmd_line_to); },
        [&](const detail::Cubic& curve) { add_curve(item.matrix * curve); });
    const Color& c = item.fill.colors[0];
    const agg::rgba8 color(agg::rgba(c.r, c.g, c.b, c.a * item.opacity).premultiply());
    agg::render_scanlines_aa_solid(rasterizer_, scanline_, renderer_, color);
  }

 private:
  void add_curve(const detail::Cubic& c) {
    agg::curve4_inc curve(c.start.x, c.start.y, c.leave.x, c.leave.y, c.arrive.x, c.arrive.y,
                          c.end.x, c.end.y);
    double x = 0;
    double y = 0;
    curve.vertex(&x, &y);
    while (!agg::is_stop(curve.vertex(&x, &y))) rasterizer_.line_to_d(x, y);
  }

  agg::rendering_buffer buffer_;
  agg::pixfmt_bgra32_pre format_{buffer_};
  agg::renderer_base<agg::pixfmt_bgra32_pre> renderer_{format_};
  agg::rasterizer_scanline_aa_nogamma<> rasterizer_;
  agg::scanline_p8 scanline_;
};

}  // namespace

std::function<void()> with_agg(const DrawList& list, const Surface& surface, Edge edge) {
  return [list, edge, painter = std::make_shared<AggPainter>(surface)] {
    for (const DrawItem& item : list.items()) painter->draw(item, edge);
  };
}

}  // namespace anima::bench
